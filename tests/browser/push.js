/**
 * Stands in for the browser's side of Web Push, in a page or in the service worker, so that no real
 * push service is ever asked. `given.subscriptions` are handed out in turn.
 */
// biome-ignore lint/correctness/noUnusedVariables: the tests call it
function standInForPush(given) {
  const kept = globalThis.localStorage ?? {};
  const held = () => {
    if (!kept.serverKey) return null;
    const { endpoint, ...keys } = given.subscriptions[kept.made - 1];
    const key = Uint8Array.fromBase64(kept.serverKey, { alphabet: "base64url" });
    const unsubscribe = async () => delete kept.serverKey;
    const options = { applicationServerKey: key.buffer };
    return { endpoint, options, unsubscribe, toJSON: () => ({ endpoint, keys }) };
  };
  PushManager.prototype.getSubscription = async () => held();
  PushManager.prototype.subscribe = async ({ applicationServerKey: key }) => {
    if (!kept.serverKey) Object.assign(kept, { serverKey: key, made: Number(kept.made ?? 0) + 1 });
    return held();
  };

  Object.defineProperty(Notification, "permission", { get: () => kept.permission ?? "default" });
  Notification.requestPermission = async () => {
    if (!navigator.userActivation.isActive) throw new Error("Nobody tapped.");
    kept.permission = given.answer;
    return given.answer;
  };

  // The headless shell cannot show notifications.
  const shown = new Map();
  globalThis.shown = shown;
  ServiceWorkerRegistration.prototype.showNotification = async (title, options) => {
    shown.set(options.tag, { title, ...options });
  };
  ServiceWorkerRegistration.prototype.getNotifications = async ({ tag }) =>
    shown.has(tag) ? [{ ...shown.get(tag), close: () => shown.delete(tag) }] : [];
  globalThis.buzzes = 0;
  navigator.vibrate = () => ++globalThis.buzzes;
  navigator.setAppBadge = async (count) => {
    globalThis.badge = count;
  };
}
