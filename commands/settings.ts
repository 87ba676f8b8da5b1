import { unlessRefused } from '../src/discord/interactions/command.ts';
import { checkMayPostIn, locate, rightsIn } from '../src/discord/permissions.ts';
import { changeSettings } from '../src/engine/moderation/settings.ts';
import { type FormValues, formValuesOf, parseChoice } from '../src/rules/form-values.ts';
import { isRefusal } from '../src/rules/refusal.ts';
import { zoneLabel, zonesLike } from '../src/rules/zones.ts';
import { LANGUAGES } from '../src/views/languages.ts';
import { movedLines } from '../src/views/moderation.ts';
import { channelTypesOf } from '../src/views/panel/forms.ts';
import { channel, choice, options, subcommand } from './define.ts';
import { settingsPageFor } from './panel/guild-lookup.ts';

const CLEARABLE = ['host_role', 'channels', 'language', 'log_channel'] as const;
const MOST_SUGGESTIONS = 25;
export const settings = subcommand('command.admin.settings', {
  options: {
    ...options('timezone', 'host_role', 'difficulty', 'private'),
    add_channel: channel('command.admin.settings.add_channel', channelTypesOf('channels')),
    remove_channel: channel('command.admin.settings.remove_channel'),
    ...options('language', 'log_channel', 'account_age', 'member_age'),
    clear: choice('command.admin.settings.clear', CLEARABLE, (t, setting) => t(`settings.clear.${setting}`)),
  },

  async run(call, { add_channel, remove_channel, clear, ...args }) {
    const { t } = call;
    const checks = [
      args.language && parseChoice('language', args.language, Object.keys(LANGUAGES)),
      clear && parseChoice('clear', clear, CLEARABLE),
      args.log_channel &&
        rightsIn(call, locate(call, args.log_channel)) !== 'hidden' &&
        checkMayPostIn(call, args.log_channel),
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
    return unlessRefused(await changeSettings(call, change), (changed) => ({
      ...settingsPageFor(call, changed),
      content: movedLines(t, changed.moved),
    }));
  },

  suggest: async ({ interaction }) =>
    zonesLike(interaction.options.focused)
      .slice(0, MOST_SUGGESTIONS)
      .map((zone) => ({ name: zoneLabel(zone), value: zone })),
});
