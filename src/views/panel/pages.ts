import type { Item, ManagedKind, Panel } from '../../engine/moderation/panel.ts';
import type { SettingsChanged } from '../../engine/moderation/settings.ts';
import type { OptionName } from '../../rules/options.ts';
import type { ServerSettings } from '../../rules/server.ts';
import { zoneLabel } from '../../rules/zones.ts';
import { actionId, PLAYER_ACTIONS } from '../actions.ts';
import {
  actionMenu,
  button,
  COLOURS,
  type Message,
  Primary,
  pagerButtons,
  privateMessage,
  rowsOf,
} from '../message.ts';
import { clockIn, movedLines, settingsLines } from '../moderation.ts';
import { itemName } from '../options.ts';
import { channelMention, joinWithDots, lines, small, userMention } from '../text.ts';
import type { Translator } from '../translator.ts';
import { formButtons, SETTINGS_FORMS } from './forms.ts';
import { backButton, type ItemProblem, optionLines, problemLine, statusLine } from './item.ts';

// These keep a page within a phone's screen.
const LINES_PER_PAGE = 11;
const LONGEST_LISTED_REWARD = 30;
const BLOCKED_ON_THE_PANEL = 2;
const BLOCKED_PER_PAGE = 30;
const MOST_IN_A_MENU = 25;

/** What only Discord's cache can say about an item. */
export interface GuildLookup {
  problemWith(item: Item): ItemProblem | undefined;
  channelName(channel: string): string | undefined;
}

/** Splits entries into pages of size `room`, and returns the wanted page, or else the last. */
function pageOf<Entry>(all: Entry[], wanted: number, room: number, sizeOf: (entry: Entry) => number) {
  const pages: Entry[][] = [];
  let left = 0;
  for (const entry of all) {
    if (sizeOf(entry) > left) {
      pages.push([]);
      left = room;
    }
    pages.at(-1)?.push(entry);
    left -= sizeOf(entry);
  }
  const page = Math.max(0, Math.min(wanted || 0, pages.length - 1));
  return { page, entries: pages[page] ?? [], hasNext: page < pages.length - 1 };
}

/** Estimates an item's height in lines. About two values fit a line. */
const linesOf = ({ values }: Item): number => 1 + Math.ceil(Object.values(values).filter(Boolean).length / 2);

function listed(t: Translator, item: Item, problem: ItemProblem | undefined): string {
  const values = joinWithDots(
    statusLine(t, item),
    ...optionLines(t, { ...item, values: { ...item.values, when: '' } }, LONGEST_LISTED_REWARD),
  );
  return lines(
    '',
    joinWithDots(`**${itemName(t, item)}**`, channelMention(item.values.channel ?? '')),
    values !== '' && small(values),
    problem && small(problemLine(t, problem)),
  );
}

function serverLines(
  t: Translator,
  { activity, blocked, hasNoChannel }: NonNullable<Panel['server']>,
): string {
  const names = blocked.slice(0, BLOCKED_ON_THE_PANEL).map(userMention);
  const listed = [...names, ...(blocked.length > names.length ? ['…'] : [])].join(' ');
  return lines(
    t('panel.activity', activity),
    joinWithDots(t('panel.blocked', { count: blocked.length }), listed),
    hasNoChannel && t('log.no-channel-left'),
  );
}

const WAITING_LISTED = 3;

function waitingLines(t: Translator, waiting: Panel['waiting']): string[] {
  const listed = waiting.slice(0, WAITING_LISTED).map(({ what, channel, cause }) => {
    const isOfPost =
      cause === 'cannot-post' || cause === 'channel-gone' || cause === 'timed-out' || cause === 'refused';
    return `${t(`waiting.${what}`, { channel: channelMention(channel) })} ${t(isOfPost ? `waiting.cause.${cause}` : `role.cause.${cause}`)}`;
  });
  return waiting.length > WAITING_LISTED
    ? [...listed, t('waiting.more', { count: waiting.length - WAITING_LISTED })]
    : listed;
}

export function panelPage(
  t: Translator,
  { kinds, items, hidden, waiting, server }: Panel,
  wanted: number,
  guild: GuildLookup,
): Message {
  const { page, entries, hasNext } = pageOf(items, wanted, LINES_PER_PAGE, linesOf);
  const adders = kinds.map((kind) => button(t(`panel.add.${kind}`), actionId('add', kind)));
  // The menu reaches past this page, as far as it can.
  const first = Math.max(0, Math.min(items.indexOf(entries[0] as Item), items.length - MOST_IN_A_MENU));
  const choices = items.slice(first, first + MOST_IN_A_MENU).map((item) => {
    const channel = guild.channelName(item.values.channel ?? '');
    return {
      label: itemName(t, item),
      description: channel?.slice(0, 100),
      value: actionId('item', item.kind, item.id),
    };
  });

  return {
    embed: {
      color: COLOURS.quiet,
      title: joinWithDots(t('panel.title'), (page > 0 || hasNext) && t('common.page', { page: page + 1 })),
      description: lines(
        server && serverLines(t, server),
        ...waitingLines(t, page === 0 ? waiting : []),
        hidden > 0 && t('panel.hidden', { count: hidden }),
        ...entries.map((item) => listed(t, item, guild.problemWith(item))),
        items.length + hidden === 0 && `\n${t('panel.empty')}`,
      ),
    },
    rows: [
      ...(choices.length > 0 ? [actionMenu(choices, t('panel.choose'))] : []),
      ...rowsOf(...adders.slice(0, 2)),
      ...rowsOf(...adders.slice(2)),
      ...rowsOf(
        server && button(t('button.settings'), actionId('settings')),
        server && button(t('button.players'), actionId('players', 0)),
        ...pagerButtons(t, page, hasNext, (number) => actionId('panel', number)),
      ),
    ],
    private: true,
  };
}

export const settingsPage = (
  t: Translator,
  settings: ServerSettings,
  now: number,
  deleted: OptionName[],
): Message => ({
  embed: {
    color: COLOURS.quiet,
    title: t('settings.title'),
    description: settingsLines(t, settings, now, deleted),
  },
  rows: rowsOf(...formButtons(t, SETTINGS_FORMS, (form) => actionId('edit-settings', form)), backButton(t)),
  private: true,
});

export function playersPage(t: Translator, blocked: string[], wanted: number): Message {
  const { page, entries, hasNext } = pageOf(blocked, wanted, BLOCKED_PER_PAGE, () => 1);
  return {
    embed: {
      color: COLOURS.quiet,
      title: t('button.players'),
      description: lines(
        t('panel.blocked', { count: blocked.length }),
        entries.map(userMention).join(' ') || null,
      ),
    },
    rows: [
      ...rowsOf(
        ...PLAYER_ACTIONS.map((action) => button(t(`button.${action}`), actionId('moderate', action))),
      ),
      ...rowsOf(backButton(t), ...pagerButtons(t, page, hasNext, (number) => actionId('players', number))),
    ],
    private: true,
  };
}

/** Confirms the time zone, with a button to go on adding the item, since a form cannot open another. */
export const zoneSetPage = (
  t: Translator,
  { calendar: { zone }, moved }: SettingsChanged,
  kind: ManagedKind,
  now: number,
): Message => ({
  ...privateMessage(
    lines(t('panel.zoneSet', { zone: zoneLabel(zone), time: clockIn(t, zone, now) }), movedLines(t, moved)),
  ),
  rows: rowsOf(button(t('button.continue'), actionId('add', kind), Primary), backButton(t)),
});
