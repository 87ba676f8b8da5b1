import { channelMention, userMention } from 'discord.js';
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
  pagerButtons,
  privateMessage,
  rowsOf,
} from '../message.ts';
import { clockIn, movedLines, settingsLines } from '../moderation.ts';
import { itemName } from '../options.ts';
import { code, joinWithDots, lines, relativeTime, safeReward, shortened, small } from '../text.ts';
import type { Translator } from '../translator.ts';
import { formButtons, SETTINGS_FORMS } from './forms.ts';
import { backButton, type ItemProblem, problemLine } from './item.ts';

const ITEMS_PER_PAGE = 10;
const LONGEST_LISTED_REWARD = 16;
const BLOCKED_ON_THE_PANEL = 2;

const BLOCKED_PER_PAGE = 30;

/** What only Discord's cache can say about an item. */
export interface GuildLookup {
  problemWith(item: Item): ItemProblem | undefined;
  channelName(channel: string): string | undefined;
}

/** Returns the wanted page of entries, or else the last. */
function pageOf<Entry>(all: Entry[], wanted: number, size: number) {
  const page = Math.max(0, Math.min(wanted || 0, Math.ceil(all.length / size) - 1));
  return {
    page,
    entries: all.slice(page * size, (page + 1) * size),
    hasNext: all.length > (page + 1) * size,
  };
}

function listed(t: Translator, item: Item, number: number, problem: ItemProblem | undefined): string {
  const { values, status, isUnreachable } = item;
  const when =
    'at' in status ? relativeTime(status.at) : { running: '', resting: '💤', ended: '✔️' }[status.state];
  const reward = values.reward && safeReward(t, values.reward, LONGEST_LISTED_REWARD);
  return lines(
    joinWithDots(
      `${code(`${number}`)} **${itemName(t, item)}**`,
      reward,
      channelMention(values.channel ?? ''),
      !isUnreachable && when,
    ),
    problem && small(problemLine(t, problem)),
  );
}

function serverLines(t: Translator, server: NonNullable<Panel['server']>): string {
  const { activity, blocked, hasNoChannel } = server;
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

export function panelPage(t: Translator, panel: Panel, wanted: number, guild: GuildLookup): Message {
  const { kinds, items, hidden, waiting, server } = panel;
  const { page, entries, hasNext } = pageOf(items, wanted, ITEMS_PER_PAGE);
  const numberOf = (item: Item): number => items.indexOf(item) + 1;
  const adders = kinds.map((kind) => button(t(`panel.add.${kind}`), actionId('add', kind)));
  // The menu reaches past this page, as far as it can.
  const choices = entries.map((item) => ({
    label: `${numberOf(item)}. ${itemName(t, item)}`,
    description:
      shortened(
        joinWithDots(guild.channelName(item.values.channel ?? ''), item.values.when, item.values.reward),
      ) || undefined,
    value: actionId('item', item.kind, item.id),
  }));

  return {
    embed: {
      color: COLOURS.quiet,
      title: joinWithDots(t('panel.title'), (page > 0 || hasNext) && t('common.page', { page: page + 1 })),
      description: lines(
        server && serverLines(t, server),
        ...waitingLines(t, page === 0 ? waiting : []),
        hidden > 0 && t('panel.hidden', { count: hidden }),
        ...entries.map((item) => listed(t, item, numberOf(item), guild.problemWith(item))),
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
  const { page, entries, hasNext } = pageOf(blocked, wanted, BLOCKED_PER_PAGE);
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
  rows: rowsOf(button(t('button.continue'), actionId('add', kind), 'primary'), backButton(t)),
});
