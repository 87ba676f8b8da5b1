import { createRequire } from 'node:module';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { MessageFlags, type RawFile, type RESTPostAPIChannelMessageJSONBody } from 'discord.js';
import pLimit from 'p-limit';
import { lazily } from '../pacing.ts';
import type { Message } from '../views/message.ts';
import { FONT_FAMILY } from '../views/pictures/svg.ts';
import type { Log } from './log.ts';

const FONTS = ['DejaVuSans.ttf', 'DejaVuSans-Bold.ttf'];

/** The most pictures in the queue. At some 30 ms each, more would keep users waiting. */
const MOST_WAITING = 12;

const oneAtATime = pLimit(1);

/** Each picture leaves megabytes outside the heap, which Node cannot see, and so would free only much later. */
const PICTURES_PER_COLLECTION = 10;
let drawn = 0;
const garbageCollector = lazily((): (() => void) => {
  setFlagsFromString('--expose-gc');
  return runInNewContext('gc');
});

async function rasterise(svg: string): Promise<Buffer> {
  const { renderAsync } = await import('@resvg/resvg-js');
  const fontFiles = FONTS.map((file) =>
    createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/${file}`),
  );
  const image = await renderAsync(svg, {
    font: { loadSystemFonts: false, fontFiles, defaultFontFamily: FONT_FAMILY },
  });
  if (++drawn % PICTURES_PER_COLLECTION === 0) setImmediate(garbageCollector());
  return image.asPng();
}

/** Draws on Node's thread pool, one picture at a time, because SQLite needs that pool too. Null if the queue is long. */
export async function draw(svg: string): Promise<Buffer | null> {
  return oneAtATime.activeCount + oneAtATime.pendingCount < MOST_WAITING ? oneAtATime(rasterise, svg) : null;
}

export interface Payload {
  body: RESTPostAPIChannelMessageJSONBody;
  files?: RawFile[];
}

const PICTURE_NAME = 'picture.png';

/** The fields that are safe on a new message and on an edit alike. */
export const bodyOf = ({ content, embed, keepsEmbed, rows, pings }: Message): Payload['body'] => ({
  content,
  embeds: keepsEmbed ? undefined : embed ? [embed] : [],
  components: rows ?? [],
  // Ping only those whom the view names. Edits go back to the default unless this is sent again.
  allowed_mentions: { parse: [], ...pings },
});

export const flagsOf = (message: Message): MessageFlags | undefined =>
  message.private ? MessageFlags.Ephemeral : undefined;

function withFile(message: Message, name: string, data: Buffer, description?: string): Payload {
  return {
    body: { ...bodyOf(message), attachments: [{ id: '0', filename: name, description }] },
    files: [{ name, data }],
  };
}

export async function payloadOf(message: Message, mayAttach: boolean, log: Log): Promise<Payload> {
  const { file, picture, embed } = message;
  if (file) return withFile(message, file.name, file.data);
  if (!picture) return { body: bodyOf(message) };
  const png =
    mayAttach && (await draw(picture.svg).catch((err: unknown) => log.error({ err }, 'could not draw')));
  const description =
    `${embed?.description?.trimEnd() ?? ''}\n\n${png ? (picture.caption ?? '') : picture.fallback}`.trim();
  if (!png) return { body: bodyOf({ ...message, embed: { ...embed, description } }) };
  const image = { url: `attachment://${PICTURE_NAME}` };
  return withFile({ ...message, embed: { ...embed, description, image } }, PICTURE_NAME, png, picture.alt);
}
