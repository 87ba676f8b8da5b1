import {
  type Access,
  type Actions,
  type Answer,
  type Call,
  type Reply,
  unlessRefused,
} from '../../src/discord/interactions/command.ts';
import {
  findItem,
  type Item,
  kindsManagedBy,
  MANAGED_KINDS,
  type ManagedKind,
  panelOf,
  setUpItem,
} from '../../src/engine/moderation/panel.ts';
import { changeSettings } from '../../src/engine/moderation/settings.ts';
import { repeatGiveaway, skipNextRun } from '../../src/engine/schedule/feature.ts';
import { readServer } from '../../src/engine/services.ts';
import { previewReroll, rerollAward, winnersOf } from '../../src/engine/tournament/awards.ts';
import { parseChoice, versionHashOf } from '../../src/rules/form-values.ts';
import { isRefusal, type Refusal } from '../../src/rules/refusal.ts';
import { formValuesOfServer } from '../../src/rules/server.ts';
import { actionId, type FormName } from '../../src/views/actions.ts';
import type { Message, Question } from '../../src/views/message.ts';
import { addForm, editForm, formsOf, repeatForm, zoneForm } from '../../src/views/panel/forms.ts';
import { askToReroll, askToStop, itemPage } from '../../src/views/panel/item.ts';
import { panelPage, zoneSetPage } from '../../src/views/panel/pages.ts';
import { lines } from '../../src/views/text.ts';
import { rerollMessage } from '../../src/views/tournament/card.ts';
import { afterAsking, stopHere, subcommand } from '../define.ts';
import { orRetry, withDraft } from './drafts.ts';
import { guildLookupOf, submittedValues } from './guild-lookup.ts';

/** Access for the panel. The router checks it on every press, since permissions may change while the panel is open. */
export const MANAGERS: Access = { worksIn: ['server'], permission: 'ManageGuild' };

/** Each thing's own channel then decides what they see of it, and may do to it. */
const MODERATORS: Access = { worksIn: ['server'], isForModerators: true };

/** Shows a page by editing the panel's message, with `news` above it. From a public card, it sends a new message. */
export function showPage({ interaction }: Call, page: Message, news?: string): Answer {
  const message = { content: news, ...page };
  return interaction.message?.isPrivate ? { update: message } : message;
}

const showPanel = async (call: Call, page = 0, news?: string): Promise<Answer> =>
  showPage(call, panelPage(call.t, await panelOf(call), page, guildLookupOf(call)), news);

async function showItem(call: Call, item: Item, news?: string): Promise<Answer> {
  const winners = item.status.state === 'ended' && !item.isUnreachable ? await winnersOf(call, item.id) : [];
  return showPage(call, itemPage(call.t, item, guildLookupOf(call).problemWith(item), winners), news);
}

const withItem = async (
  call: Call,
  kind: string,
  id: string,
  act: (item: Item) => Reply | Promise<Reply>,
): Promise<Reply> => unlessRefused(await findItem(call, kind, id), act);

const withKind = async (kind: string, act: (kind: ManagedKind) => Promise<Reply>): Promise<Reply> =>
  unlessRefused(parseChoice('kind', kind, MANAGED_KINDS), act);

/** A server has at most one season and one daily post, so their buttons edit the one that it has. */
async function openAddForm(call: Call, kind: ManagedKind, draft?: string): Promise<Reply> {
  const { t } = call;
  const member = call.actor;
  if (!kindsManagedBy(member).includes(kind)) return { refused: 'admins-only' };
  if (member.managesServer && !(await readServer(call)).hasZone) return { modal: zoneForm(t, kind) };
  const only = (kind === 'season' || kind === 'daily') && (await findItem(call, kind, kind));
  if (isRefusal(only) && only.refused === 'channel-hidden') return only;
  if (!only || isRefusal(only))
    return { modal: addForm(t, kind, withDraft(call, { channel: member.channel }, draft)) };
  return { modal: editForm(t, only, only.isUnreachable ? 'move' : '', withDraft(call, only.values, draft)) };
}

async function submitItemForm(
  call: Call,
  kind: ManagedKind,
  id: string,
  versionHash: string,
  form: FormName | '',
): Promise<Reply> {
  const found = id && (await findItem(call, kind, id));
  const running = found && !isRefusal(found) ? found : undefined;
  const given = submittedValues(call, running?.values);
  const repeat = kind === 'schedule' && id === '' && { repeat: 'weekly' };
  const saved = isRefusal(given)
    ? given
    : await setUpItem(call, kind, { id, values: { ...given, ...repeat }, versionHash });
  const isNewSeason = kind === 'season' && versionHash === '';
  if (!isRefusal(saved))
    return showItem(call, saved, lines(call.t('panel.saved'), isNewSeason && call.t('season.fromNow')));
  return id && !running
    ? saved
    : orRetry(call, form ? actionId('edit', kind, id, form) : actionId('add', kind), saved);
}

async function submitZoneForm(call: Call, kind: ManagedKind): Promise<Reply> {
  const { services, interaction, t } = call;
  // The form opened because no zone was set. Expect none still, so as not to overwrite someone else's choice.
  const versionHash = versionHashOf({ ...formValuesOfServer(await readServer(call)), timezone: '' });
  const timezone = interaction.fields.timezone ?? '';
  return unlessRefused(await changeSettings(call, () => ({ timezone }), versionHash), (changed) =>
    showPage(call, zoneSetPage(t, changed, kind, services.now())),
  );
}

async function stopQuestion(
  call: Call,
  kind: string,
  id: string,
  ending: string,
): Promise<Question | Refusal> {
  const item = await findItem(call, kind, id);
  return isRefusal(item) ? item : askToStop(call.t, item, ending === 'award' ? 'award' : 'stop');
}

const stopNow = (call: Call, name: string, id: string, ending: string): Promise<Reply> =>
  withKind(name, async (kind) =>
    unlessRefused(await stopHere(call, { kind, id }, ending === 'award'), () =>
      showPanel(call, 0, call.t(ending === 'award' ? 'panel.awarded' : 'panel.stopped')),
    ),
  );

const rerollQuestion = async (call: Call, id: string, index: string): Promise<Question | Refusal> =>
  unlessRefused(await previewReroll(call, id, Number(index)), (found) => ({
    ...askToReroll(call.t, found, actionId('reroll', id, Number(index))),
    back: actionId('item', 'tournament', id),
  }));

const rerollNow = async (call: Call, id: string, index: string): Promise<Reply> =>
  unlessRefused(await rerollAward(call, id, Number(index)), (rerolled) =>
    withItem(call, 'tournament', id, (item) => showItem(call, item, rerollMessage(call.t, rerolled).content)),
  );

export const panel = subcommand('command.admin.panel', { ...MANAGERS, run: (call) => showPanel(call) });

export const itemActions = {
  panel: { ...MODERATORS, run: (call, page) => showPanel(call, Number(page)) },
  item: { ...MODERATORS, run: (call, kind, id) => withItem(call, kind, id, (item) => showItem(call, item)) },
  add: {
    ...MODERATORS,
    opensForm: true,
    run: (call, name, draft) => withKind(name, (kind) => openAddForm(call, kind, draft)),
  },
  'zone-then-add': {
    ...MANAGERS,
    run: (call, name) =>
      withKind(name, async (kind) => orRetry(call, actionId('add', kind), await submitZoneForm(call, kind))),
  },
  edit: {
    ...MODERATORS,
    opensForm: true,
    run: (call, kind, id, form, draft) =>
      withItem(call, kind, id, (item) =>
        Object.hasOwn(formsOf(item), form)
          ? { modal: editForm(call.t, item, form as FormName, withDraft(call, item.values, draft)) }
          : { refused: 'changed-meanwhile' },
      ),
  },
  save: {
    ...MODERATORS,
    run: (call, name, id, versionHash, form) =>
      withKind(name, (kind) => submitItemForm(call, kind, id, versionHash, form as FormName)),
  },
  repeat: {
    ...MODERATORS,
    opensForm: true,
    run: (call, id) => withItem(call, 'tournament', id, (item) => ({ modal: repeatForm(call.t, item) })),
  },
  repeated: {
    ...MODERATORS,
    run: async (call, id) =>
      unlessRefused(await repeatGiveaway(call, id, call.interaction.fields.repeat ?? ''), (schedule) =>
        withItem(call, 'schedule', schedule.id, (item) => showItem(call, item, call.t('panel.saved'))),
      ),
  },
  skip: {
    ...MODERATORS,
    run: async (call, id, versionHash) =>
      unlessRefused(await skipNextRun(call, id, versionHash), () =>
        withItem(call, 'schedule', id, (item) => showItem(call, item, call.t('panel.skipped'))),
      ),
  },
  'ask-to-stop': { ...MODERATORS, run: afterAsking(stopQuestion, stopNow) },
  stop: { ...MODERATORS, run: afterAsking(stopQuestion, stopNow) },
  reroll: { ...MODERATORS, run: afterAsking(rerollQuestion, rerollNow) },
} satisfies Actions;
