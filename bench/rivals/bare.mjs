// A discord.js bot that gives every command the same reply and stores nothing, with the same bounded caches
// and kept-alive connections as ours.
import { Client, Events, GatewayIntentBits, Options } from 'discord.js';
import { Agent } from 'undici';

const reply = JSON.parse(process.env.REPLY);
const isBot = ({ id, client }) => id === client.user?.id;

const client = new Client({
  intents: [GatewayIntentBits.Guilds],
  rest: {
    api: process.env.DISCORD_API_URL,
    agent: new Agent({ connections: Number(process.env.REPLY_CONNECTIONS), keepAliveTimeout: 300_000 }),
  },
  makeCache: Options.cacheWithLimits({
    UserManager: { maxSize: 0, keepOverLimit: isBot },
    GuildMemberManager: { maxSize: 0, keepOverLimit: isBot },
    MessageManager: 0,
  }),
});

client.on(Events.InteractionCreate, (interaction) =>
  interaction.isButton() ? interaction.update(reply) : interaction.reply(reply),
);
client.on(Events.ClientReady, () => console.log('The bare bot is ready.'));
await client.login(process.env.DISCORD_TOKEN);
