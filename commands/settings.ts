import { ChannelType } from 'discord.js';
import { show } from '../src/discord/interactions/command.ts';
import { CLEARABLE, changeSettings } from '../src/engine/moderation/settings.ts';
import { DIFFICULTY_NAMES } from '../src/rules/game/settings.ts';
import { choose } from '../src/rules/options.ts';
import { isRefusal } from '../src/rules/refusal.ts';
import { zoneLabel, zonesLike } from '../src/rules/zones.ts';
import { LANGUAGES } from '../src/views/languages.ts';
import { settingsMessage } from '../src/views/moderation.ts';
import { difficultyLabel } from '../src/views/solo/card.ts';
import { channel, choice, fixedChoice, flag, role, subcommand, text } from './options.ts';

const MOST_SUGGESTIONS = 25;
const { GuildText, GuildAnnouncement, GuildVoice, GuildForum, PublicThread, PrivateThread } = ChannelType;

export const settings = subcommand({
  name: 'settings',
  about: 'command.admin.settings',
  options: {
    timezone: text('command.admin.settings.timezone', 64, { autocomplete: true }),
    host_role: role('command.admin.settings.host_role'),
    difficulty: choice('command.admin.settings.difficulty', DIFFICULTY_NAMES, difficultyLabel),
    private: flag('command.admin.settings.private'),
    add_channel: channel('command.admin.settings.add_channel', [
      GuildText,
      GuildAnnouncement,
      GuildVoice,
      GuildForum,
      PublicThread,
      PrivateThread,
    ]),
    remove_channel: channel('command.admin.settings.remove_channel'),
    language: fixedChoice(
      'command.admin.settings.language',
      Object.entries(LANGUAGES).map(([value, { name }]) => ({ name, value })),
    ),
    clear: choice('command.admin.settings.clear', CLEARABLE, (t, setting) => t(`settings.clear.${setting}`)),
  },

  async run({ services, actor, t }, { timezone, host_role, add_channel, remove_channel, ...args }) {
    const language =
      args.language === undefined ? undefined : choose('language', args.language, Object.keys(LANGUAGES));
    if (isRefusal(language)) return language;
    const change = {
      ...args,
      zone: timezone,
      hostRole: host_role,
      addChannel: add_channel,
      removeChannel: remove_channel,
    };
    return show(await changeSettings(services, actor, change), (changed) =>
      settingsMessage(t, changed, services.now()),
    );
  },

  suggest: async ({ interaction }) =>
    zonesLike(interaction.options.focused)
      .slice(0, MOST_SUGGESTIONS)
      .map((zone) => ({ name: zoneLabel(zone), value: zone })),
});
