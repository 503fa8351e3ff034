// The data of a viewer, as src/report/replay writes it. Sides, brigades and units are positions in its lists.

type Spot = [sector: number, band: number];

interface Film {
  sectors: string[];
  depth: number;
  /** Every face of the command dice can be drawn as pips. */
  hasPips: boolean;
  /** `exit` is the side whose units may leave there. */
  places: { name: string; spot: Spot; cover: boolean; points: number; exit: number | null }[];
  ground: Ground[];
  /** Those that can be sent. */
  orders: string[];
  armies: { name: string; cinc: string }[];
  brigades: Brigade[];
  units: { brigade: number; name: string; arm: string; hits: number; elite: boolean }[];
  battles: Battle[];
  /** Each names the frame that every battle is at. A deployment has none. */
  steps: { turn: string; phase: string; frames: number[] }[];
}

interface Ground {
  name: string;
  /** What it does, in words that follow its name. */
  effect: string;
  /** Those on which no later ground lies. There is at least one. */
  spots: Spot[];
  cost: number;
  impassable: boolean;
  cover: boolean;
  room: number | null;
}

interface Brigade {
  side: number;
  name: string;
  leader: string;
  /** Where and when it is to come on, unless it starts on the field. */
  due: { spot: Spot; when: string } | null;
  /** A position among the places. */
  objective: number | null;
}

interface Battle {
  heading: string;
  frames: Frame[];
}

interface Frame {
  /** Only those that differ from the frame before. */
  units: UnitState[];
  /** Brigadiers who go their own way. An elite unit under another order does not go with them. */
  wayward: { brigade: number; order: string }[];
  cincs: Spot[];
  /** `via` has the spots on the way, if the field has ground. */
  runners: { brigade: number; order: string; from: Spot; via: Spot[]; to: Spot; due: number; progress: number }[];
  holders: (number | null)[];
  marks: Mark[];
  story: { caption: string; lines: string[] }[];
}

interface UnitState {
  id: number;
  spot: Spot;
  order: string;
  hits: number;
  wavers: boolean;
  routed: boolean;
  toCome: boolean;
  exited: boolean;
}

interface Roll {
  kind: "roll";
  brigade: number;
  total: number;
  faces: number[];
  sent: string;
  does: string;
  strays: boolean;
  /** He delays the order, or ignores it. */
  carriesOn: boolean;
}

type Mark =
  | Roll
  | { kind: "ride"; side: number; from: Spot; via: Spot[]; to: Spot }
  | { kind: "elite"; unit: number; faces: number[] }
  | { kind: "charge" | "fire" | "melee"; unit: number; target: number; hits: number };
