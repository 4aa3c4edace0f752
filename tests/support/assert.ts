// The names of @std/assert over Node's assertions. `deno task test:std` maps this file to the real one.
import assertions from "node:assert/strict";

export function assert(condition, message = "expected a true value") {
  assertions.ok(condition, message);
}

export function assertEquals(actual, expected, message) {
  assertions.deepEqual(actual, expected, ...message ? [message] : []);
}

export function assertNotEquals(actual, expected) {
  assertions.notDeepEqual(actual, expected);
}

export function assertMatch(actual, pattern) {
  assertions.match(actual, pattern);
}

export function assertStringIncludes(actual, part) {
  assertions.ok(actual.includes(part), `${JSON.stringify(actual)} lacks ${JSON.stringify(part)}`);
}

function expected(error, kind, part) {
  assertions.ok(error instanceof kind, `expected a ${kind.name}, not ${error}`);
  assertStringIncludes(error.message, part);
  return error;
}

export function assertThrows(action, kind = Error, part = "") {
  try {
    action();
  } catch (error) {
    return expected(error, kind, part);
  }
  assertions.fail("nothing was thrown");
}

export function assertRejects(action, kind = Error, part = "") {
  return action().then(
    () => assertions.fail("nothing was thrown"),
    (error) => expected(error, kind, part),
  );
}
