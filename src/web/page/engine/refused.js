/** A question that has no answer, with the reasons. */
export class Refused extends Error {
  /** @param {Problem[]} problems */
  constructor(problems) {
    super(problems[0].cause);
    this.problems = problems;
  }
}

/**
 * @param {string} cause
 * @param {string} fix
 * @returns {Refused}
 */
export function refusal(cause, fix) {
  return new Refused([{ cause, fix }]);
}

/**
 * @param {unknown} error
 * @returns {Problem[]}
 */
export function problemsOf(error) {
  if (error instanceof Refused) return error.problems;
  return [{ cause: `the page failed at this (${error})`, fix: "your text is as it was; try again, or undo your last change" }];
}
