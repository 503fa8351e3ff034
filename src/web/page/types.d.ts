// What the page's modules pass to each other, and what the engine answers. `src/web` writes the answers.

/** An element to be drawn. */
interface Shape {
  tag: string;
  props: Record<string, any>;
  children: (Shape | string)[];
}
type Child = Shape | string | null | undefined | false | Child[];

/** Part of a scenario, as it is written. It may hold anything. */
type Tree = any;
/** The keys and positions that lead into a tree. */
type Path = (string | number)[];

interface Problem {
  cause: string;
  fix: string;
  line?: number | null;
  path?: Path | null;
}

interface Kind {
  type: "whole" | "number" | "flag" | "word" | "text" | "formula" | "list" | "named" | "table";
  low?: number;
  high?: number;
  words?: string[];
  of?: Kind;
  least?: number;
  most?: number;
  settings?: Setting[];
}

interface Setting {
  key: string;
  kind: Kind;
  help: string;
  default: Tree;
  /** What applies if it is left out and has no default. */
  otherwise: string | null;
}

interface BuiltIn {
  name: string;
  title: string;
  about: string | null;
  text: string;
}

interface Fact {
  name: string;
  words: string;
  help: string;
  sort: string;
  /** The sort of name that it takes in brackets. */
  takes: string | null;
  scopes: string[];
}

interface Catalog {
  version: string;
  scenarios: BuiltIn[];
  campaigns: string[];
  ruleSets: BuiltIn[];
  plans: BuiltIn[];
  strategies: BuiltIn[];
  schema: Kind;
  facts: Fact[];
  metrics: { name: string; label: string; isShare: boolean }[];
  /** What each makes a brigade do. */
  orders: Record<string, string>;
}

interface Description {
  text: string;
  /** What a command line calls it. */
  file: string;
  /** Null if the text cannot be read at all. */
  tree: Tree;
  /** Null if it has mistakes. */
  loaded: Loaded | null;
  mistakes: Problem[];
}

interface Loaded {
  /** With every default filled in, and the author's rows where the text has none. */
  inForce: Tree;
  /** Conditions in plain words, and the comments on named numbers. Both are by path. */
  readings: Record<string, string>;
  remarks: Record<string, string>;
  /** The switches that have no effect, and why. */
  idle: Record<string, string>;
  characters: { name: string; wants: string[]; max_rating: number }[];
  /** By unit type. */
  arms: Record<string, string>;
  /** The facts of the situation on which the roll for an order rests. */
  rollAsks: string[];
  oddity: string | null;
  /** About what one battle costs, in turns of one unit. */
  work: number;
  /** The same for the exact odds, in conditions tried. */
  oddsWork: number;
}

interface Rename {
  of: "army" | "sector" | "place" | "brigade";
  army?: number;
  from: string;
  to: string | null;
}

type Question = { kind: string } & Record<string, unknown>;

interface Query {
  sketch: { name: string; text: string; sets?: string[] };
  engagements?: { name: string; text: string; repeat: number }[];
  thinking?: number | null;
  seed: number;
  setting_names?: Record<string, string>;
  question: Question;
}

interface Engine {
  catalog(): Promise<Catalog>;
  decode(bytes: ArrayBuffer): Promise<any>;
  /** `onProgress` is given the share of the work that is done. */
  ask(query: Query, signal: AbortSignal | null, onProgress: (share: number) => void): Promise<any>;
}

interface Gauge {
  group: string;
  label: string;
  text: string;
  /** The value, and the ends of its interval. */
  share: [number, number, number] | null;
}

interface TextFile {
  name: string;
  text: string;
}

interface Suggestion {
  question: Question;
  sets: string[];
  thinking: number | null;
  seed: number | null;
}

interface Answer {
  title: string;
  html: string;
  command: string;
  /** The file that the command names, unless that is built in. */
  input: TextFile | null;
  tables: { name: string; csv: string }[];
  /** The first is the report as a page. */
  files: TextFile[];
  /** One for each that the report shows. */
  suggestions: (Suggestion | null)[];
  gauges: Gauge[];
}

/** A setting that a study varies. A setting of words takes them all, and has no range. */
interface Dial {
  key: string;
  from: string;
  to: string;
}

/** A battle of the designer's campaign: the open one if it has no text, and the one kept under `id` while there is one. */
interface Engagement {
  name: string;
  text: string | null;
  id: string | null;
  repeat: string;
}

interface Asking {
  question: string;
  options: Record<string, string>;
  /** By question. Null stands for the usual ones. */
  dials: Record<string, Dial[] | null>;
  engagements: Engagement[];
  /** The situation for the exact odds, by fact. */
  given: Record<string, string>;
}

/** Brigades go by their position in the player's army. */
interface Choice {
  wanted: string[];
  rideTo: number | null;
  runnersTo: number[];
}

interface Attempt {
  choices: Choice[];
  /** Those in which a thinker chose in his place. */
  thinkersTurns?: number[];
}

interface Game extends Attempt {
  /** The program that it began under, and the scenario as it then was. */
  version: string;
  text: string;
  seed: number;
  number: number;
  army: number;
  opponent: number;
  /** Those that he left when he went back and played on. */
  otherAttempts?: Attempt[];
  /** How many of the choices count. It is fewer after going back. */
  played: number;
  draft: Choice | null;
}

interface Reading {
  simulated: Gauge[];
  exact: Gauge[];
  command: string;
}

/** A battle with all that the browser keeps of it. */
interface KeptBattle {
  format: 1;
  id: string;
  /** It changes with each piece of work that is stored, so that a tab can tell when another has written. */
  stamp: string | null;
  savedAt: number;
  isCopy: boolean;
  /** Its latest work did not fit into the store. */
  isUnkept: boolean;
  name: string;
  text: string;
  /** The text that results are set beside. */
  baseline: string;
  /** A baseline of version 0.1, which kept the figures and not the text. */
  pinned: Reading | null;
  view: string;
  asking: Asking;
  game: Game | null;
}

interface Way {
  refusal?: string;
  when: string;
  caveat: string | null;
  /** By order. */
  forecasts: Record<string, { outcomes: { words: string; strays: boolean; share: number; chance: string }[]; notes: string[] }>;
}

interface BrigadeBriefing {
  index: number;
  /** Its number in the viewer. */
  piece: number;
  name: string;
  leader: string;
  man: string | null;
  spot: string;
  doing: string;
  news: string[];
  /** The last order that is on its way to him by runner. */
  awaits: string | null;
  orders: string[];
  isDirect: boolean;
  runner: Way;
  visit: Way;
}

interface Counsel {
  choice: Choice;
  words: string;
  reasons: string[];
}

interface Briefing {
  turn: number;
  lastTurn: number;
  aides: number | null;
  /** How the battle is won, in sentences. */
  goal: string[];
  brigades: BrigadeBriefing[];
  carryingOn: Choice;
  byScript: Counsel;
  advice: Counsel | null;
  refusal: string | null;
}

interface Position {
  html: string;
  /** Those that were played. */
  choices: Choice[];
  /** Null once the battle is over. */
  briefing: Briefing | null;
}
