import { memberOf } from '../src/discord/interactions/actor.ts';
import { show } from '../src/discord/interactions/command.ts';
import { checkMayPostIn } from '../src/discord/permissions.ts';
import { changeSettings } from '../src/engine/moderation/settings.ts';
import { DIFFICULTY_NAMES } from '../src/rules/game/settings.ts';
import { choose } from '../src/rules/options.ts';
import { isRefusal } from '../src/rules/refusal.ts';
import { type FormValues, formValuesOf } from '../src/rules/terms.ts';
import { zoneLabel, zonesLike } from '../src/rules/zones.ts';
import { LANGUAGES } from '../src/views/languages.ts';
import { movedLines } from '../src/views/moderation.ts';
import { PLAYED_IN, POSTED_IN } from '../src/views/panel/forms.ts';
import { settingsPage } from '../src/views/panel/pages.ts';
import { difficultyLabel } from '../src/views/solo.ts';
import { channel, choice, fixedChoice, flag, role, subcommand, text } from './options.ts';

const CLEARABLE = ['host_role', 'channels', 'language', 'log_channel'] as const;
const MOST_SUGGESTIONS = 25;
export const settings = subcommand({
  name: 'settings',
  about: 'command.admin.settings',
  options: {
    timezone: text('command.admin.settings.timezone', 64, { autocomplete: true }),
    host_role: role('command.admin.settings.host_role'),
    difficulty: choice('command.admin.settings.difficulty', DIFFICULTY_NAMES, difficultyLabel),
    private: flag('command.admin.settings.private'),
    add_channel: channel('command.admin.settings.add_channel', PLAYED_IN),
    remove_channel: channel('command.admin.settings.remove_channel'),
    language: fixedChoice(
      'command.admin.settings.language',
      Object.entries(LANGUAGES).map(([value, { name }]) => ({ name, value })),
    ),
    log_channel: channel('command.admin.settings.log_channel', POSTED_IN),
    account_age: text('command.admin.settings.account_age', 40),
    member_age: text('command.admin.settings.member_age', 40),
    clear: choice('command.admin.settings.clear', CLEARABLE, (t, setting) => t(`settings.clear.${setting}`)),
  },

  async run(call, { add_channel, remove_channel, clear, ...args }) {
    const { services, t } = call;
    const checks = [
      args.language && choose('language', args.language, Object.keys(LANGUAGES)),
      clear && choose('clear', clear, CLEARABLE),
      args.log_channel && checkMayPostIn(call, args.log_channel),
    ];
    const refusal = checks.find(isRefusal);
    if (refusal) return refusal;
    function change(before: FormValues): FormValues {
      const values = { ...before, ...(clear && { [clear]: '' }), ...formValuesOf(args) };
      const channels = [...(values.channels ?? '').split(' '), add_channel].filter(
        (id) => id && id !== remove_channel,
      );
      return { ...values, channels: channels.join(' ') };
    }
    return show(await changeSettings(services, memberOf(call), change), (changed) => ({
      ...settingsPage(t, changed.settings, services.now()),
      content: movedLines(t, changed.moved),
    }));
  },

  suggest: async ({ interaction }) =>
    zonesLike(interaction.options.focused)
      .slice(0, MOST_SUGGESTIONS)
      .map((zone) => ({ name: zoneLabel(zone), value: zone })),
});
