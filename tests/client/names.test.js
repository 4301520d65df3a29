import "./stand-in-page.js?lang=el";
import assert from "node:assert/strict";
import { test } from "node:test";
import { subjectName } from "../../src/tilerummy/web/static/js/lib/seats.js";

test("a Greek name takes the article that its ending shows, and no other name is guessed at", () => {
  const subjects = [
    ...["η Μαρία", "η ΕΛΕΝΗ", "η Αργυρώ", "η γιαγιά Σοφία", "ο Νίκος", "ο ΚΩΣΤΑΣ", "ο παππούς"],
    ...["το Μαράκι", "ο/η Άρτεμις", "ο/η Μιχαήλ", "ο/η Anna"],
  ];
  for (const subject of subjects) {
    const name = subject.replace(/^\S+ /, "");
    assert.equal(subjectName([{ kind: "person", name }], 0), subject);
  }
  assert.equal(subjectName([{ kind: "bot" }], 0, true), "Το Bot");
});
