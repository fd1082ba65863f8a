// What each form shows before it is asked anything.
import { el, facts, note } from "./dom.js";
import { prose } from "./format.js";
import { badge } from "./verdict.js";

export const welcomeView = () =>
  el("section", { class: "welcome" },
    el("h2", {}, "Every answer says what it rests on"),
    facts(
      [badge("exact"), "Computed in integers, from the reduction at each bad prime."],
      [badge("bounds"), "Independent points meet an upper bound on the rank. Any conjecture behind that is named."],
      [badge("numerical"), prose`Read from the $L$-series, in floating point with an estimate of the error.`],
      [badge("predicted"), "A guess with a calibrated probability, and always within the bounds that were established."],
      [badge("unknown"), "None of those was possible, and the answer says why."]),
    note(prose`rootnum takes elliptic curves over ℚ, curves of genus 2, any self-dual $L$-function by its $a_p$, and their quadratic
      twists. It searches ${el("a", { href: "#families" }, "families")} for high rank. A file may be an LMFDB download, one of Cremona’s
      tables, CSV, JSON Lines, Parquet, or a curve to a line.`));

export const familyWelcomeView = () =>
  el("section", { class: "welcome" },
    el("h2", {}, "From a formula to a rank that you can cite"),
    facts(
      ["Fibres", prose`Each value of $t$ gets a whole answer. A singular fibre is skipped and counted.`],
      ["Search", "A sieve finds the fibres with the best Mestre–Nagao sums. A good sum suggests a high rank, and proves nothing."],
      ["Certify", "Independent points and an upper bound then say what the rank is."],
      ["Sections", "They are checked, and the search for points starts from them. At high rank little is found without them."]));
