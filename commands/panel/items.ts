import { memberOf } from '../../src/discord/interactions/actor.ts';
import {
  type Access,
  type Actions,
  type Answer,
  type Call,
  type Reply,
  unlessRefused,
} from '../../src/discord/interactions/command.ts';
import { readServer } from '../../src/engine/context.ts';
import {
  findItem,
  type Item,
  itemsOf,
  MANAGED_KINDS,
  type ManagedKind,
  panelOf,
  setUpItem,
  stopItem,
} from '../../src/engine/moderation/panel.ts';
import { changeSettings } from '../../src/engine/moderation/settings.ts';
import { skipNextRun } from '../../src/engine/schedule/feature.ts';
import { rerollAward, winnersOf } from '../../src/engine/tournament/awards.ts';
import { endTournament } from '../../src/engine/tournament/hosting.ts';
import { parseChoice, versionHashOf } from '../../src/rules/form-values.ts';
import { isRefusal } from '../../src/rules/refusal.ts';
import { formValuesOfServer } from '../../src/rules/server.ts';
import type { FormName } from '../../src/views/actions.ts';
import type { Message } from '../../src/views/message.ts';
import { addedParts, addForm, editForm, formsOf, zoneForm } from '../../src/views/panel/forms.ts';
import { askToStop, itemPage } from '../../src/views/panel/item.ts';
import { panelPage, zoneSetPage } from '../../src/views/panel/pages.ts';
import { lines } from '../../src/views/text.ts';
import { rerollMessage } from '../../src/views/tournament/card.ts';
import { subcommand } from '../define.ts';
import { guildLookupOf, submittedValues, withoutDeleted } from './guild-lookup.ts';

/** Access for the panel. The router checks it on every press, since permissions may change while the panel is open. */
export const MANAGERS: Access = { worksIn: ['server'], permission: 'ManageGuild' };

/** Shows a page by editing the panel's message, with `news` above it. From a public card, it sends a new message. */
export function showPage({ interaction }: Call, page: Message, news?: string): Answer {
  const message = { content: news, ...page };
  return interaction.message?.isPrivate ? { update: message } : message;
}

const showPanel = async (call: Call, page = 0, news?: string): Promise<Answer> =>
  showPage(
    call,
    panelPage(call.t, await panelOf(call.services, call.actor.place), page, guildLookupOf(call)),
    news,
  );

async function showItem(call: Call, item: Item, news?: string): Promise<Answer> {
  const winners =
    item.status.state === 'ended'
      ? await winnersOf(call.services, { place: call.actor.place, id: item.id })
      : [];
  return showPage(call, itemPage(call.t, item, guildLookupOf(call).problemWith(item), winners), news);
}

const withItem = async (
  call: Call,
  kind: string,
  id: string,
  act: (item: Item) => Reply | Promise<Reply>,
): Promise<Reply> => unlessRefused(await findItem(call.services, call.actor.place, kind, id), act);

const withKind = async (kind: string, act: (kind: ManagedKind) => Promise<Reply>): Promise<Reply> =>
  unlessRefused(parseChoice('kind', kind, MANAGED_KINDS), act);

/** A server has at most one season and one daily post, so their buttons edit the one that it has. */
async function openAddForm(call: Call, kind: ManagedKind): Promise<Reply> {
  const { services, actor, t } = call;
  if (!(await readServer(services, actor.place)).hasZone) return { modal: zoneForm(t, kind) };
  const [only] = kind === 'season' || kind === 'daily' ? await itemsOf(services, actor.place, kind) : [];
  return {
    modal: only ? editForm(t, only, addedParts(kind), withoutDeleted(call, only.values)) : addForm(t, kind),
  };
}

async function submitItemForm(
  call: Call,
  kind: ManagedKind,
  id: string,
  versionHash: string,
): Promise<Reply> {
  const given = submittedValues(call);
  if (isRefusal(given)) return given;
  const values = kind === 'schedule' && id === '' ? { ...given, repeat: 'weekly' } : given;
  const saved = await setUpItem(call.services, memberOf(call), kind, { id, values, versionHash });
  const news = lines(
    call.t('panel.saved'),
    kind === 'season' && versionHash === '' && call.t('season.fromNow'),
  );
  return unlessRefused(saved, (item) => showItem(call, item, news));
}

async function submitZoneForm(call: Call, kind: ManagedKind): Promise<Reply> {
  const { services, actor, interaction, t } = call;
  // The form opened because no zone was set. Expect none still, so as not to overwrite someone else's choice.
  const versionHash = versionHashOf({
    ...formValuesOfServer(await readServer(services, actor.place)),
    timezone: '',
  });
  const timezone = interaction.fields.timezone ?? '';
  return unlessRefused(
    await changeSettings(services, memberOf(call), () => ({ timezone }), versionHash),
    (changed) => showPage(call, zoneSetPage(t, changed, kind, services.now())),
  );
}

async function stop(call: Call, item: Item, ending: string): Promise<Reply> {
  const { services, members, t } = call;
  const member = memberOf(call);
  const stopped = await (ending === 'award'
    ? endTournament(services, member, true, item.id)
    : stopItem(services, member, item, members));
  return isRefusal(stopped)
    ? stopped
    : showPanel(
        call,
        0,
        t(ending === 'award' && item.name === 'giveaway' ? 'giveaway.ending' : 'panel.stopped'),
      );
}

export const panel = subcommand('command.admin.panel', {
  ...MANAGERS,
  run: (call) => showPanel(call),
});

export const itemActions = {
  panel: { ...MANAGERS, run: (call, page) => showPanel(call, Number(page)) },
  item: { ...MANAGERS, run: (call, kind, id) => withItem(call, kind, id, (item) => showItem(call, item)) },
  add: {
    ...MANAGERS,
    opensForm: true,
    run: (call, name) => withKind(name, (kind) => openAddForm(call, kind)),
  },
  'zone-then-add': { ...MANAGERS, run: (call, name) => withKind(name, (kind) => submitZoneForm(call, kind)) },
  edit: {
    ...MANAGERS,
    opensForm: true,
    run: (call, kind, id, form) =>
      withItem(call, kind, id, (item) => {
        const parts = formsOf(item)[form as FormName];
        return parts
          ? { modal: editForm(call.t, item, parts, withoutDeleted(call, item.values)) }
          : { refused: 'changed-meanwhile' };
      }),
  },
  save: {
    ...MANAGERS,
    run: (call, name, id, versionHash) =>
      withKind(name, (kind) => submitItemForm(call, kind, id, versionHash)),
  },
  skip: {
    ...MANAGERS,
    run: async (call, id, versionHash) =>
      unlessRefused(await skipNextRun(call.services, memberOf(call), id, versionHash), () =>
        withItem(call, 'schedule', id, (item) => showItem(call, item, call.t('panel.skipped'))),
      ),
  },
  'ask-to-stop': {
    ...MANAGERS,
    run: (call, kind, id, ending) =>
      withItem(call, kind, id, (item) =>
        showPage(call, askToStop(call.t, item, ending === 'award' ? 'award' : 'stop')),
      ),
  },
  stop: {
    ...MANAGERS,
    run: (call, kind, id, ending) => withItem(call, kind, id, (item) => stop(call, item, ending)),
  },
  reroll: {
    ...MANAGERS,
    run: async (call, id, index) =>
      unlessRefused(
        await rerollAward(call.services, memberOf(call), Number(index), call.members, id),
        (rerolled) =>
          withItem(call, 'tournament', id, (item) =>
            showItem(call, item, rerollMessage(call.t, rerolled).content),
          ),
      ),
  },
} satisfies Actions;
