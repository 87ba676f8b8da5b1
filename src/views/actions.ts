import type { TruthOrLie } from '../rules/duel/duel.ts';

export type FormName = 'edit' | 'more' | 'numbers' | 'move';
type Ending = 'stop' | 'award';
export const PLAYER_ACTIONS = ['adjust', 'block', 'unblock'] as const;
export type PlayerAction = (typeof PLAYER_ACTIONS)[number];

/** Every button and modal, with what its id carries. Old cards stay in channels for ever, so none may change. */
export interface ActionArguments {
  home: [];
  rules: [];
  stats: [];
  start: [];
  'start-at': [difficulty: string];
  custom: [];
  'custom-start': [];
  ask: [owner: string, game: string];
  typed: [owner: string, game: string];
  pick: [owner: string, game: string, number: number];
  quit: [owner: string, game: string];
  'give-up': [owner: string, game: string];
  resume: [owner: string, game: string];
  again: [owner: string, game: string];
  review: [owner: string, game: string];
  'review-page': [owner: string, game: string, page: number];
  share: [owner: string, game: string];
  daily: [];
  remind: [];
  proof: [commitment: string, secret: string, salt: string, ties: 'lot' | ''];
  board: [asker: string, by: string, period: string, page: number];
  'ask-to-forget': [];
  forget: [user: string];
  reset: [admin: string, target: string];
  cancel: [];
  host: [format: string];
  'ask-to-end': [];
  end: [tournament: string, ending: Ending];
  upcoming: [];
  join: [tournament: string];
  begin: [tournament: string];
  enter: [tournament: string];
  entered: [tournament: string];
  standings: [tournament: string];
  'standings-page': [tournament: string, page: number];
  replace: [tournament: string, guess: number];
  unschedule: [schedule: string];
  hunt: [count: number];
  hunted: [count: number];
  'hunt-tap': [count: number, number: number];
  'duel-choose': [];
  challenge: [whom: 'anyone' | 'bot' | 'member'];
  accept: [duel: string];
  decline: [duel: string];
  'duel-guess': [duel: string, round: number, number: number];
  'duel-answer': [duel: string, round: number, reply: TruthOrLie];
  peek: [duel: string];
  resign: [duel: string];
  'resign-now': [duel: string];
  rematch: [duel: string];
  tap: [tournament: string, round: number, number: number];
  panel: [page: number];
  add: [kind: string, draft?: string];
  'zone-then-add': [kind: string];
  item: [kind: string, id: string];
  edit: [kind: string, id: string, form: FormName, draft?: string];
  save: [kind: string, id: string, versionHash: string, form: FormName | ''];
  repeat: [tournament: string];
  repeated: [tournament: string];
  'guess-in': [tournament: string, guess: number];
  leave: [tournament: string];
  'reroll-in': [tournament: string, player: string];
  skip: [schedule: string, versionHash: string];
  'ask-to-stop': [kind: string, id: string, ending: Ending];
  stop: [kind: string, id: string, ending: Ending];
  reroll: [tournament: string, index: number];
  settings: [];
  'edit-settings': [form: FormName, draft?: string];
  'save-settings': [versionHash: string, form: FormName];
  players: [page: number];
  moderate: [action: PlayerAction];
  moderated: [action: PlayerAction];
}

export type ActionName = keyof ActionArguments;

/** The `reset` button's target when it is the whole server. */
export const EVERYONE = 'all';

/** The id of a menu whose entries each hold the id of an action. */
export const MENU_OF_ACTIONS = 'go';

/** Stands for the channel's latest tournament, instead of an id. */
export const HERE = '';

export function actionId<Name extends ActionName>(name: Name, ...values: ActionArguments[Name]): string {
  let id: string = name;
  for (const value of values) id += `:${value}`;
  return id;
}

/** A button under a question. `question` is the id of the interaction that asked, and `action` is what it confirms. */
export interface QuestionAnswer {
  owner: string;
  question: string;
  versionHash: string;
  action: string;
}

/** The ids are in hexadecimal, so that the longest action still fits Discord's 100 characters. */
export const answerId = ({ owner, question, versionHash, action }: QuestionAnswer): string =>
  ['yes', BigInt(owner).toString(16), BigInt(question).toString(16), versionHash, action].join(':');

export function readAnswerId(id: string): QuestionAnswer | null {
  const [, owner, question, versionHash = '', action] =
    /^yes:([\da-f]+):([\da-f]+):([\w-]*):(.+)$/.exec(id) ?? [];
  return action
    ? { owner: `${BigInt(`0x${owner}`)}`, question: `${BigInt(`0x${question}`)}`, versionHash, action }
    : null;
}
