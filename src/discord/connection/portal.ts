import { type APIApplication, ApplicationFlags, ApplicationIntegrationType, OAuth2Scopes } from 'discord.js';
import { OperatorError } from '../../errors.ts';
import { PORTAL } from './errors.ts';

// The switches in Discord's portal that let the bot start, but change who can add it and how.

export async function checkInvites({ bot_require_code_grant: needsGrant }: APIApplication): Promise<string> {
  if (!needsGrant) return 'The links that the bot prints will work.';
  throw new OperatorError(
    `Requires OAuth2 Code Grant is on, so no invite link adds the bot: turn it off under Bot at ${PORTAL}.`,
  );
}

export function portalNotes(application: APIApplication): string[] {
  const install =
    application.integration_types_config?.[ApplicationIntegrationType.GuildInstall]?.oauth2_install_params ??
    application.install_params;
  return [
    application.bot_public &&
      'Public Bot is on, so anyone can add this bot to their own server, and their games fill your database. To keep it to your servers, turn it off under Bot.',
    install &&
      !install.scopes.includes(OAuth2Scopes.Bot) &&
      'The default install settings lack the scope `bot`, so Add App gives a server the commands but not the bot, which then cannot run tournaments or give roles. Add it under Installation.',
    application.flags & ApplicationFlags.Embedded &&
      'Activities are on, which adds a Launch command that does nothing for this bot and must be kept beside its own (50240). Turn them off under Activities.',
  ].filter((note) => typeof note === 'string');
}
