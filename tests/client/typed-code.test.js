import assert from "node:assert/strict";
import { test } from "node:test";
import { readCode } from "../../src/tilerummy/web/static/js/pages/typed-code.js";

const TABLE = "/t/0123456789abcdef0123";

test("a code is found as typed, in a link, or in a message", () => {
  for (const typed of [
    " BCD-234 ",
    "http://192.168.1.20:8000/join/BCD234",
    "rummy.example/join/BCD234/?fbclid=x",
    "Έλα να παίξουμε! https://rummy.example/join/BCD234. Σε περιμένω",
    "https://rummy.example/join/BCD234See you there",
  ]) {
    assert.deepEqual(readCode(typed), { code: "BCD234" }, typed);
  }
});

test("a table's link leads to that table on this server, with the seat that it carries", () => {
  assert.deepEqual(readCode(`Watch us (https://other.example${TABLE})`), { path: TABLE });
  assert.deepEqual(readCode(`http://a${TABLE}#seat=x-Y_1 !`), { path: `${TABLE}#seat=x-Y_1` });
});

test("anything else is a short code for the server to refuse", () => {
  assert.deepEqual(readCode("../"), { code: "-" });
  assert.deepEqual(readCode("BCD2345".repeat(999)), { code: "BCD2345" });
});

test("a code that signs a device in leads to the profile page", () => {
  for (const typed of ["BCDF-2345", "Open https://rummy.example/me#code=BCDF2345 there"]) {
    assert.deepEqual(readCode(typed), { path: "/me#code=BCDF2345" }, typed);
  }
  assert.deepEqual(readCode("BC23 ".repeat(5)), { path: `/me#code=${"BC23".repeat(5)}` });
});
