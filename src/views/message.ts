import {
  type APIActionRowComponent,
  type APIButtonComponentWithCustomId,
  type APIEmbed,
  type APISelectMenuComponent,
  type APISelectMenuOption,
  ButtonStyle,
  ComponentType,
} from 'discord.js';
import type { Actor } from '../engine/services.ts';
import type { Pad } from '../rules/game/pad.ts';
import { inRowsOf } from '../rules/range.ts';
import { actionId, answerId, MENU_OF_ACTIONS } from './actions.ts';
import type { Translator } from './translator.ts';

export type Row = APIActionRowComponent<APIButtonComponentWithCustomId | APISelectMenuComponent>;

export interface Picture {
  svg: string;
  alt: string;
  /** Added to the embed instead, where the bot may not attach files. */
  fallback: string;
  /** Added to the embed with the picture, for what it cannot draw. */
  caption?: string;
}

/** What a view makes. The Discord edge turns it into a payload. */
export interface Message {
  content?: string;
  embed?: APIEmbed;
  /** For an edit that changes only the buttons. */
  keepsEmbed?: boolean;
  rows?: Row[];
  picture?: Picture;
  file?: { name: string; data: Buffer };
  private?: boolean;
  pings?: { users?: string[]; roles?: string[] };
  /** Pinned once it is posted, if the bot may. */
  pin?: boolean;
}

export const COLOURS = { playing: 0x5865f2, won: 0x3ba55d, lost: 0xed4245, gold: 0xf0b232, quiet: 0x80848e };

export const privateMessage = (content: string): Message => ({ content, private: true });

type Button = APIButtonComponentWithCustomId;

const { Primary: primary, Secondary: secondary, Success: success, Danger: danger } = ButtonStyle;
const STYLES = { primary, secondary, success, danger } as const;

export function button(
  label: string,
  id: string,
  style: keyof typeof STYLES = 'secondary',
  isDue = true,
): Button {
  return {
    type: ComponentType.Button,
    label,
    custom_id: id,
    style: STYLES[style],
    disabled: isDue ? undefined : true,
  };
}

const rowOf = (components: Row['components']): Row => ({ type: ComponentType.ActionRow, components });

const BUTTONS_PER_ROW = 5;

export function rowsOf(...candidates: (Button | false | null)[]): Row[] {
  const buttons = candidates.filter((candidate) => candidate !== false && candidate !== null);
  return inRowsOf(BUTTONS_PER_ROW, buttons).map(rowOf);
}

/** The number pad's rows. Labels have no thousands separators, so that the longest still fit a phone. */
export const padRows = (pad: Pad, idOf: (number: number) => string, isDue = true): Row[] =>
  pad.map((keys) =>
    rowOf(keys.map((key) => button(`${key.number}`, idOf(key.number), 'secondary', isDue && key.isOpen))),
  );

export const actionMenu = (options: APISelectMenuOption[], placeholder?: string): Row =>
  rowOf([{ type: ComponentType.StringSelect, custom_id: MENU_OF_ACTIONS, placeholder, options }]);

export const memberMenu = (id: string, placeholder: string): Row =>
  rowOf([{ type: ComponentType.UserSelect, custom_id: id, placeholder }]);

/** A question before something that cannot be undone. */
export interface Question {
  text: string;
  /** The label of each way to say yes, and the action that it confirms. */
  answers: [label: string, action: string][];
  /** The version of what it is about, if that can change. */
  versionHash?: string;
  /** The panel's page that it stands in for, and that Cancel leads back to. */
  back?: string;
}

export function questionMessage(t: Translator, { id, user }: Actor, question: Question): Message {
  const { text, answers, versionHash = '', back = actionId('cancel') } = question;
  const yeses = answers.map(([label, action]) =>
    button(label, answerId({ owner: user, question: id, versionHash, action }), 'danger'),
  );
  return { ...privateMessage(text), rows: rowsOf(...yeses, button(t('button.cancel'), back)) };
}

type PageId = (page: number) => string;

export const pagerButtons = (t: Translator, page: number, hasNext: boolean, idOf: PageId) => [
  page > 0 && button(t('button.previous'), idOf(page - 1)),
  hasNext && button(t('button.next'), idOf(page + 1)),
];

export const startButton = (t: Translator): Row[] =>
  rowsOf(button(t('button.start'), actionId('start'), 'primary'));
