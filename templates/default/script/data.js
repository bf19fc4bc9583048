// Reads the tables' data. src/render/html/matrix_data.h in profsheet's source describes the format.

/**
 * @typedef {object} Metric
 * @property {string} key
 * @property {string} title with its unit
 * @property {string | null} help
 * @property {string | null} suffix
 * @property {number} decimals
 * @property {number} shift people see the number times ten to this power
 * @property {boolean} isSigned
 * @property {boolean} isText
 * @property {boolean} isCode
 * @property {boolean} isRelative it depends on the baseline
 * @property {boolean} isAdditive
 * @property {boolean} isToned its cells are tinted by the change from the baseline
 * @property {boolean} isShown else it is only for the CSV
 * @property {boolean} isFirst it is shown when the page opens
 * @property {number} layerCount none if it has no values, else one, or one by baseline
 */

/**
 * @typedef {object} Run
 * @property {string} name
 * @property {string} label
 * @property {string} family the start of the label, which it shares with its neighbours
 */

/**
 * @typedef {object} Outline
 * @property {number} index the data-matrix attribute of its table
 * @property {string} key
 * @property {string | null} groupKey
 * @property {string} heading
 * @property {string} plural
 * @property {boolean} labelsAreCode
 * @property {boolean} showsGroups
 * @property {boolean} hasAnyBaseline
 * @property {number} rowCount
 * @property {number} storedCount the rows that the page holds
 * @property {number} shownCount the rows that it opens with
 * @property {number} baseline
 * @property {number} mainMetric
 * @property {Run[]} runs
 * @property {Metric[]} metrics
 * @property {string} cells
 */

/**
 * @typedef {object} Value
 * @property {number | null} number
 * @property {string | null} text
 * @property {number | null} margin half the number's interval
 * @property {string} tone one of TONES
 * @property {number} strength of the tone, from 0 to 1
 * @property {string | null} link
 */

/** @typedef {{ title: string, isCode: boolean, lines: { text: string, note: string | null }[] }} Detail */

/**
 * @typedef {object} Row
 * @property {string} label
 * @property {string} name
 * @property {string | null} group
 * @property {Detail[]} details
 * @property {Uint8Array} isInRun
 * @property {Uint32Array} offsets where each layer's cells begin
 */

const TONES = ["", "muted", "faster", "slower", "marked"];
const MOST_DECIMALS = 22;
const POWERS_OF_TEN = Array.from({ length: MOST_DECIMALS + 1 }, (_, power) => Number(`1e${power}`));
const TAG = { kind: 3, zero: 1, number: 2, text: 3, margin: 4, link: 8, toneShift: 4 };

/** @type {Value} */
export const NO_VALUE = { number: null, text: null, margin: null, tone: "", strength: 0, link: null };

/** @param {string} tone */
export function isChange(tone) {
  return tone === "faster" || tone === "slower";
}

class Cursor {
  /**
   * @param {ArrayBuffer} buffer
   * @param {(string | null)[]} strings
   */
  constructor(buffer, strings) {
    this.bytes = new Uint8Array(buffer);
    this.doubles = new DataView(buffer);
    this.strings = strings;
    this.offset = 0;
  }

  count() {
    for (let count = 0, shift = 0; ; shift += 7) {
      const byte = this.bytes[this.offset++];
      count |= (byte & 127) << shift;
      if (!(byte & 128)) return count;
    }
  }

  text() {
    return this.strings[this.count()];
  }

  number() {
    const form = this.count() - 1;
    if (form < 0) return this.doubles.getFloat64((this.offset += 8) - 8, true);
    const decimals = (form >> 1) - MOST_DECIMALS;
    const digits = form & 1 ? -this.count() : this.count();
    return decimals < 0 ? digits * POWERS_OF_TEN[-decimals] : digits / POWERS_OF_TEN[decimals];
  }

  /** @returns {Value} */
  value() {
    const tag = this.bytes[this.offset++];
    if (!tag) return NO_VALUE;
    const kind = tag & TAG.kind;
    const tone = TONES[tag >> TAG.toneShift];
    return {
      number: kind === TAG.number ? this.number() : kind === TAG.zero ? 0 : null,
      text: kind === TAG.text ? this.text() : null,
      margin: tag & TAG.margin ? this.number() : null,
      strength: isChange(tone) ? this.bytes[this.offset++] / 255 : 0,
      link: tag & TAG.link ? this.text() : null,
      tone,
    };
  }

  /** @returns {Detail} */
  detail() {
    return {
      title: this.text() ?? "",
      isCode: this.count() > 0,
      lines: Array.from({ length: this.count() }, () => ({ text: this.text() ?? "", note: this.text() })),
    };
  }
}

/** Items by runs by metrics. Cells stay packed until they are asked for. */
export class Matrix {
  /**
   * @param {Outline} outline
   * @param {Cursor} cursor
   */
  constructor(outline, cursor) {
    this.outline = outline;
    this.cursor = cursor;
    this.toneSource = outline.metrics.find((metric) => metric.isToned && metric.layerCount > 1);
    this.layerCount = 0;
    /** @type {Map<Metric, number>} */
    this.firstLayers = new Map();
    for (const metric of outline.metrics) {
      this.firstLayers.set(metric, this.layerCount);
      this.layerCount += metric.layerCount;
    }
    /** The sum of the rows that the page does not open with. */
    this.other = { offsets: this.passLayers() };
    this.total = { offsets: this.passLayers() };
    this.rows = Array.from({ length: outline.storedCount }, () => this.readRow());
  }

  passLayers() {
    const offsets = new Uint32Array(this.layerCount);
    for (let layer = 0; layer < offsets.length; layer++) {
      offsets[layer] = this.cursor.offset;
      for (let run = this.outline.runs.length; run > 0; run--) this.cursor.value();
    }
    return offsets;
  }

  /** @returns {Row} */
  readRow() {
    const { cursor } = this;
    return {
      label: cursor.text() ?? "",
      name: cursor.text() ?? "",
      group: cursor.text(),
      details: Array.from({ length: cursor.count() }, () => cursor.detail()),
      isInRun: cursor.bytes.subarray(cursor.offset, (cursor.offset += this.outline.runs.length)),
      offsets: this.passLayers(),
    };
  }

  /**
   * A row's values of one metric, by run.
   * @param {{ offsets: Uint32Array }} row
   * @param {Metric} metric
   * @param {number} baseline
   * @returns {Value[]}
   */
  values(row, metric, baseline) {
    const { runs } = this.outline;
    if (!metric.layerCount) return runs.map(() => NO_VALUE);
    this.cursor.offset = row.offsets[(this.firstLayers.get(metric) ?? 0) + (metric.layerCount > 1 ? baseline : 0)];
    const values = runs.map(() => this.cursor.value());
    if (!metric.isToned || metric.layerCount > 1 || baseline === this.outline.baseline) return values;
    // Its stored tones are those against the report's own baseline.
    const changes = this.toneSource ? this.values(row, this.toneSource, baseline) : runs.map(() => NO_VALUE);
    return values.map((value, run) => ({ ...value, tone: changes[run].tone, strength: changes[run].strength }));
  }
}

/** @param {string} base64 */
function unpack(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

/** The page's matrices in its order, one at a time, so that the first is in use while the others unpack. */
export async function* readMatrices() {
  /** @type {{ matrices: Outline[], strings: (string | null)[] }} */
  const { matrices, strings } = JSON.parse(document.getElementById("page-data")?.textContent ?? "");
  for (const outline of matrices.sort((a, b) => a.index - b.index)) {
    yield new Matrix(outline, new Cursor(await unpack(outline.cells), strings));
  }
}
