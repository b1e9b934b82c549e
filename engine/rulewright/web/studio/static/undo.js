// The steps that Undo and Redo go through.

const MOST_STEPS = 200;

/**
 * @typedef {object} Step
 * @property {string} label
 * @property {import("./working_copy.js").Changes} before
 * @property {import("./working_copy.js").Changes} after
 * @property {import("./project.js").Selection} selection What was open when the step was taken, or undone.
 * @property {string} [coalesce] Steps in a row with the same text here become one.
 */

export class UndoHistory {
  /** @type {Step[]} */
  done = [];
  /** @type {Step[]} */
  undone = [];

  /** @param {Step} step */
  record(step) {
    const last = this.done.at(-1);
    if (step.coalesce && last?.coalesce === step.coalesce && this.undone.length === 0) {
      last.before = { ...step.before, ...last.before };
      last.after = { ...last.after, ...step.after };
    } else {
      this.done = [...this.done.slice(1 - MOST_STEPS), step];
    }
    this.undone = [];
  }

  /**
   * Drops the steps that would overwrite these files, which were changed elsewhere, and all steps behind them.
   * @param {string[]} paths
   */
  forget(paths) {
    for (const steps of [this.done, this.undone]) {
      const touches = steps.map((step) => paths.some((path) => Object.hasOwn(step.after, path)));
      steps.splice(0, touches.lastIndexOf(true) + 1);
    }
  }
}
