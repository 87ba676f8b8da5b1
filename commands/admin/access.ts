import type { Access } from '../../src/discord/interactions/command.ts';
import { ANY_SERVER } from '../../src/discord/interactions/command.ts';

/** Checked at run time as well, since a server can open any command to anyone. */
export const ADMINS: Access = { worksIn: ANY_SERVER, permission: 'ManageGuild' };
