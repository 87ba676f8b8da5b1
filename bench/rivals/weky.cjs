// The number game of @m3rcena/weky, which reads guesses from chat and stores nothing.
// It is installed in the working folder, and needs the copy of discord.js that is installed beside it.
const requireInstalled = require('node:module').createRequire(`${process.cwd()}/`);
const { Client, Events, GatewayIntentBits } = requireInstalled('discord.js');
const { Agent } = requireInstalled('undici');
const { WekyManager } = requireInstalled('@m3rcena/weky');

const client = new Client({
  intents: [GatewayIntentBits.Guilds, GatewayIntentBits.GuildMessages, GatewayIntentBits.MessageContent],
  // Its replies are ordinary messages, which discord.js would otherwise hold to 50 a second.
  rest: {
    api: process.env.DISCORD_API_URL,
    agent: new Agent({ connections: 256 }),
    globalRequestsPerSecond: Number.POSITIVE_INFINITY,
  },
});
const weky = new WekyManager(client);

client.on(Events.InteractionCreate, (interaction) =>
  weky.createGuessTheNumber({
    interaction,
    client,
    embed: { title: 'Guess the number', color: 'Blurple' },
    number: 999_999_999,
    time: 3_600_000,
    notifyUpdate: false,
  }),
);
client.on(Events.ClientReady, () => console.log('The weky bot is ready.'));
client.login(process.env.DISCORD_TOKEN);
