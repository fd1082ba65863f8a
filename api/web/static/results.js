// Gathers the lines of a streamed reply: to count, to show, and to save as they came.
import { parse } from "./json.js";

// Only so many rows are kept to be shown. The downloads have them all.
const keptRows = 5000;
const keptNotes = 50;
const blobLength = 1 << 21;

/** Gathers text into blobs, which the browser may keep on disk. */
class Spool {
  blobs = [];
  text = "";
  add(text) {
    this.text += text;
    if (this.text.length < blobLength) return;
    this.blobs.push(new Blob([this.text]));
    this.text = "";
  }
  parts = () => [...this.blobs, this.text];
}

export class Results {
  answered = 0;
  failed = 0;
  // Singular fibres, which the command line leaves out of its table too.
  skipped = 0;
  answers = [];
  failures = [];
  notes = [];
  // A search's last report of its progress.
  status = null;
  // For each task, how many answers have each value, by basis.
  census = { root_number: new Map(), rank: new Map() };
  csv = new Spool();
  jsonl = new Spool();

  add(line) {
    const [json, csv] = line.split("\t");
    if (!json) return this.csv.add(`${csv}\n`);
    const item = parse(json);
    if (item.fatal) throw item.error;
    if (this.notes.length < keptNotes) this.notes.push(...(item.notes ?? []), ...(item.note ? [item.note] : []));
    if (item.stage) this.status = item;
    else if (item.skipped) this.skipped++;
    else this.addRow(item, json, csv);
  }

  addRow(item, json, csv) {
    this.jsonl.add(`${json}\n`);
    this.csv.add(`${csv}\n`);
    const kept = item.error ? this.failures : this.answers;
    if (kept.length < keptRows) kept.push(item);
    this[item.error ? "failed" : "answered"]++;
    for (const [task, counts] of Object.entries(this.census)) {
      if (!item[task]) continue;
      const { value, basis } = item[task];
      if (!counts.has(value)) counts.set(value, {});
      counts.get(value)[basis] = (counts.get(value)[basis] ?? 0) + 1;
    }
  }
}
