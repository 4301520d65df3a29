"""A stand-in for the browsers' push services, on loopback. `Server.push_to` leads a server to it.

It checks each request as a real service does, and decrypts it as the browser would. Both are
written from the RFCs, and share no code with the sender.
"""

import base64
import json
import queue
import re
import secrets
import ssl
import tempfile
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives import serialization as formats
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

PATIENCE = 60
SILENCE = None
"""In `Inbox.answers`: read the request and say nothing, until `PushService.hang_up`."""


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


def public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


class Push(NamedTuple):
    message: dict
    headers: dict
    claims: dict


class Inbox:
    """One browser's subscription, and what has been posted to it."""

    def __init__(self, host="fcm.googleapis.com"):
        self.host, self.path = host, f"/send/{secrets.token_urlsafe(12)}%2b:x"
        self.server_key = None
        self.answers = []
        """For the next requests: a status, a status with headers, or `SILENCE`. After them, 201."""
        self.received = queue.Queue()
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self._point = self._key.public_key().public_bytes(
            formats.Encoding.X962, formats.PublicFormat.UncompressedPoint
        )
        self.subscription = {
            "endpoint": f"https://{host}{self.path}",
            "p256dh": encoded(self._point),
            "auth": encoded(self._auth),
        }

    def next(self):
        push = self.received.get(timeout=PATIENCE)
        if isinstance(push, Exception):
            raise push
        return push

    def drain(self):
        return [self.next() for _ in range(self.received.qsize())]

    def read(self, headers, body):
        assert headers["Host"] == self.host and headers["Content-Encoding"] == "aes128gcm"
        assert headers["TTL"].isdecimal() and re.fullmatch(r"[\w-]{1,32}", headers["Topic"])
        assert len(body) <= 4096
        return Push(json.loads(self._decrypted(body)), dict(headers), self._claims(headers))

    def _claims(self, headers):
        """RFC 8292."""
        token, key = re.fullmatch(r"vapid t=(\S+), ?k=(\S+)", headers["Authorization"]).groups()
        assert key == self.server_key
        signed, signature = token.rsplit(".", 1)
        halves = decoded(signature)[:32], decoded(signature)[32:]
        der = encode_dss_signature(*map(int.from_bytes, halves))
        public_key(decoded(key)).verify(der, signed.encode(), ec.ECDSA(SHA256()))
        claims = json.loads(decoded(signed.split(".")[1]))
        assert claims["aud"] == f"https://{self.host}"
        assert claims["sub"].startswith(("mailto:", "https://"))
        return claims

    def _decrypted(self, body):
        """RFC 8291."""
        salt, theirs, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self._key.exchange(ec.ECDH(), public_key(theirs))
        info = b"WebPush: info\0" + self._point + theirs
        secret = HKDF(SHA256(), 32, self._auth, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2")


class PushService(ThreadingHTTPServer):
    """`with PushService() as service:`, and then `inbox = service.subscribe(person)`."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.socket = _tls().wrap_socket(
            self.socket, server_side=True, do_handshake_on_connect=False
        )
        self.port = self.server_address[1]
        self.inboxes, self.strays, self.hung_up = {}, [], threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.hang_up()
        self.shutdown()
        self.server_close()

    def inbox(self, server_key, **options):
        inbox = Inbox(**options)
        inbox.server_key, self.inboxes[inbox.path] = server_key, inbox
        return inbox

    def subscribe(self, person, renewal=False, **options):
        """Turn notifications on for a `Person`, as their browser would."""
        inbox = self.inbox(person.ask("GET", "/notifications")["key"], **options)
        person.ask("PUT", "/notifications", inbox.subscription | {"renewal": renewal})
        return inbox

    def hang_up(self):
        """On all the requests that have met with silence."""
        waiting, self.hung_up = self.hung_up, threading.Event()
        waiting.set()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        inbox, hung_up = self.server.inboxes.get(self.path), self.server.hung_up
        if inbox is None:
            self.server.strays.append(self.path)
            return self.send_error(404)
        answer = inbox.answers.pop(0) if inbox.answers else 201
        try:
            inbox.received.put(inbox.read(self.headers, body))
        except Exception as error:
            inbox.received.put(error)
        if answer is SILENCE:
            return hung_up.wait(PATIENCE)
        status, headers = answer if isinstance(answer, tuple) else (answer, {})
        self.send_response(status)
        for name, value in {**headers, "Content-Length": 0}.items():
            self.send_header(name, value)
        return self.end_headers()

    def log_message(self, *_):
        pass


def _tls():
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=test")
    now = datetime.now(UTC)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(1))
    pem = formats.Encoding.PEM
    private = key.private_bytes(pem, formats.PrivateFormat.PKCS8, formats.NoEncryption())
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "stand-in.pem")
        path.write_bytes(private + builder.sign(key, SHA256()).public_bytes(pem))
        context.load_cert_chain(path)
    return context
