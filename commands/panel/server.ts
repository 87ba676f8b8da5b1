import {
  type Actions,
  type Call,
  type Reply,
  unlessRefused,
} from '../../src/discord/interactions/command.ts';
import { locate } from '../../src/discord/permissions.ts';
import { changeSettings } from '../../src/engine/moderation/settings.ts';
import { readServer } from '../../src/engine/services.ts';
import { parseChoice } from '../../src/rules/form-values.ts';
import { parseWhole } from '../../src/rules/input/guess.ts';
import { isRefusal, type Refusal } from '../../src/rules/refusal.ts';
import { formValuesOfServer } from '../../src/rules/server.ts';
import { actionId, type FormName, PLAYER_ACTIONS } from '../../src/views/actions.ts';
import type { Message } from '../../src/views/message.ts';
import { movedLines } from '../../src/views/moderation.ts';
import { playerForm, settingsForm } from '../../src/views/panel/forms.ts';
import { playersPage } from '../../src/views/panel/pages.ts';
import { lines } from '../../src/views/text.ts';
import { playerActions } from '../moderation.ts';
import { orRetry, withDraft } from './drafts.ts';
import { settingsPageFor, submittedValues } from './guild-lookup.ts';
import { MANAGERS, showPage } from './items.ts';

// The panel's pages for the settings and for the players.

async function submitSettingsForm(call: Call, versionHash: string): Promise<Reply> {
  const { client, t } = call;
  const server = await readServer(call);
  const values = submittedValues(call, formValuesOfServer(server));
  if (isRefusal(values)) return values;
  // Check only newly added channels: one that is already listed may be an archived thread, which is not cached.
  const { channels } = server;
  const deleted = values.channels
    ?.split(' ')
    .find((id) => id && !channels.includes(id) && !client.channels.cache.has(id) && !locate(call, id).thread);
  if (deleted) return { refused: 'cannot-see', channel: deleted };
  return unlessRefused(await changeSettings(call, () => values, versionHash), ({ moved, ...settings }) =>
    showPage(call, settingsPageFor(call, settings), lines(t('panel.saved'), movedLines(t, moved))),
  );
}

const showPlayers = async (call: Call, page = 0, news?: string): Promise<Reply> =>
  showPage(call, playersPage(call.t, await call.services.store.blockedIn(call.place), page), news);

async function moderate(call: Call, name: string): Promise<Message | Refusal> {
  const { options, fields } = call.interaction;
  const action = PLAYER_ACTIONS.find((one) => one === name);
  if (!action || !options.target) return { refused: 'unknown-command' };
  return playerActions[action](call, options.target, fields.reason, parseWhole(fields.points ?? ''));
}

export const serverActions = {
  settings: {
    ...MANAGERS,
    async run(call) {
      return showPage(call, settingsPageFor(call, await readServer(call)));
    },
  },
  'edit-settings': {
    ...MANAGERS,
    opensForm: true,
    async run(call, form, draft) {
      const server = await readServer(call);
      const values = formValuesOfServer(server);
      const shown = withDraft(call, server.deletedChannel ? { ...values, channels: '' } : values, draft);
      return { modal: settingsForm(call.t, values, form, shown) };
    },
  },
  'save-settings': {
    ...MANAGERS,
    run: async (call, versionHash, form) =>
      orRetry(call, actionId('edit-settings', form as FormName), await submitSettingsForm(call, versionHash)),
  },
  players: { ...MANAGERS, run: (call, page) => showPlayers(call, Number(page)) },
  moderate: {
    ...MANAGERS,
    opensForm: true,
    run: async ({ t }, name) =>
      unlessRefused(parseChoice('action', name, PLAYER_ACTIONS), (action) => ({
        modal: playerForm(t, action),
      })),
  },
  moderated: {
    ...MANAGERS,
    run: async (call, action) =>
      unlessRefused(await moderate(call, action), ({ content }) => showPlayers(call, 0, content)),
  },
} satisfies Actions;
