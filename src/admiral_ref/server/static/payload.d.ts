// Written by `python -m tools.page_types`, from the shapes that mypy checks. Do not edit it.

type LinePart = TextPart | GridPart;
type Field = NumberField | DieField | PointField | ChoiceField | TextField;
interface Posted { answer?: unknown }
interface Failure { ok: false; error: ErrorData }
type Answer = string | number | boolean | null;

interface Post {
  order?: string | null;
  id?: string | number | null;
  version?: number | null;
  ask?: boolean | null;
  roll?: boolean | null;
  computer?: boolean | null;
  end?: boolean | null;
  answers?: Array<Answer> | null;
  correct?: number | null;
  accept?: number | null;
  decline?: number | null;
}

interface SeatState {
  version: number;
  page: Page;
}

interface Posted {
  version: number;
  ok: boolean;
  error: ErrorData | null;
  question: Question | null;
  lines: Array<LinePart>;
  order?: string;
}

interface Question {
  kind: string;
  text: string;
  choices?: Array<AnswerData>;
  forms?: Array<Action>;
  die?: string;
  low?: number;
  high?: number;
  may_roll?: boolean;
}

interface ErrorData {
  code: "bad_order" | "bad_number" | "unknown_name" | "ambiguous_name" | "bad_roll" | "die_needed" | "expect_failed" | "wrong_phase" | "bad_deck" | "not_your_go" | "not_top_card" | "already_activated" | "no_activation" | "out_of_action" | "game_over" | "nothing_to_undo" | "nothing_to_redo" | "stale" | "not_your_seat" | "speed_too_late" | "speed_change" | "over_max_speed" | "over_reverse_speed" | "move_too_far" | "turn_too_sharp" | "turn_too_soon" | "cannot_turn" | "unreachable" | "already_attacked" | "friendly_target" | "no_guns" | "no_torpedoes" | "reloading" | "range_needed" | "out_of_range" | "outside_arc" | "arc_needed" | "no_line_of_sight" | "not_sighted" | "not_able" | "module_off" | "house_card" | "bad_formula";
  message: string;
}

interface TextPart {
  text: string;
  tone: string;
  indent: number;
}

interface GridPart {
  headers: Array<string>;
  rows: Array<Array<string>>;
}

interface NumberField {
  kind: "number";
  label: string;
  word: string;
  optional: boolean;
}

interface DieField {
  kind: "die";
  word: string;
  faces: number;
}

interface PointField {
  kind: "point";
  table: Array<number>;
  edges: Array<string>;
}

interface ChoiceField {
  kind: "pad" | "swing" | "several";
  label: string;
  choices: Array<Choice>;
  start: number | null;
}

interface TextField {
  kind: "text";
  label: string;
  start: string;
}

interface Page {
  role: "referee" | "side" | "onlooker";
  side: number | null;
  seat: string;
  title: string;
  headline: string;
  house: string;
  turn: number;
  task: TaskPart;
  fleets: Array<FleetPart>;
  areas: Array<string>;
  briefing: Array<string>;
  notes: Array<LinePart>;
  set_up: SetUpPart | null;
  referee: Array<Action>;
  proposal: ProposalPart | null;
  news: Array<NewsPart>;
  feed: Array<EntryPart>;
  chart: string | null;
  screen: Screen | null;
}

interface AnswerData {
  label: string;
  answer: string | boolean;
}

interface Action {
  label: string;
  order: string;
  ask?: string;
  fields?: Array<Field>;
  corrects?: number;
}

interface Choice {
  label: string;
  order: string;
}

interface TaskPart {
  kind: "over" | "tactical" | "card" | "pick" | "ship" | "time" | "computer" | "wait";
  title: string;
  hint: string;
  note: string;
  next: Action | null;
  actions: Array<Action>;
  history: Array<Action>;
  measure: Array<Action>;
  units: Array<UnitPart>;
  deck: DeckPart | null;
  dice: Array<InitiativePart>;
  go: GoPart | null;
}

interface FleetPart {
  name: string;
  score: number | null;
  goals: Array<LinePart>;
  ready: boolean | null;
  units: Array<UnitPart>;
}

interface SetUpPart {
  hint: string;
  places: Array<Array<PlacePart>>;
}

interface ProposalPart {
  number: number;
  title: string;
  lines: Array<LinePart>;
  role: "decides" | "waits" | "declined";
}

interface NewsPart {
  key: string;
  lines: Array<LinePart>;
  to_do: string;
  moves?: string;
  is_correction: boolean;
}

interface EntryPart {
  line: number | null;
  turn: number | null;
  order: string;
  full: Array<LinePart>;
  struck: boolean;
}

interface Screen {
  fleets: Array<ScreenFleet>;
  news: Array<NewsPart>;
}

interface UnitPart {
  name: string;
  quoted: string;
  side: number;
  hull: number;
  of: number;
  speed: string;
  condition: string;
  ailing: boolean;
  notes: Array<string>;
  afloat: boolean;
  actions: Array<Action>;
}

interface DeckPart {
  order: string;
  cards: Array<CardPart>;
  stacked: boolean;
}

interface InitiativePart {
  title: string;
  order: string;
  faces: number;
  may_roll: boolean;
}

interface GoPart {
  unit: UnitPart;
  stages: Array<StagePart>;
  stage: "speed" | "move" | "attack";
  tracks: Array<TrackPart>;
  targets: Array<TargetPart>;
  attacks_made: number;
  on_tape: boolean;
  done: Action;
  others: Array<Action>;
}

interface PlacePart {
  name: string;
  place: string;
}

interface ScreenFleet {
  name: string;
  note: string;
  units: Array<ScreenUnit>;
}

interface CardPart {
  name: string;
  quoted: string;
  ships: string;
}

interface StagePart {
  name: "speed" | "move" | "attack";
  open: boolean;
  hint: string;
  onward: string;
  actions: Array<Action>;
  more: Array<Action>;
}

interface TrackPart {
  label: string;
  order: string;
  warning: string;
  points: Array<Array<number>>;
  straight: boolean;
}

interface TargetPart {
  unit: UnitPart;
  lie: string;
  summary: string;
  attacks: Array<AttackPart>;
}

interface ScreenUnit {
  name: string;
  tag: string;
  hull: number;
  of: number;
  state: string;
  ailing: boolean;
  afloat: boolean;
  active: boolean;
}

interface AttackPart {
  weapon: string;
  title: string;
  order: string;
  faces: number;
  may_roll: boolean;
  in_reach: boolean;
  needs_range: boolean;
  asks_first: boolean;
  range: string;
  words: Array<Choice>;
  odds: Array<string>;
  edges: Array<number>;
  summary: string;
}
