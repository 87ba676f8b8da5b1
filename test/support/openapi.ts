import { readFileSync } from 'node:fs';
import Ajv from 'ajv/dist/2020.js';

function load(file) {
  const spec = JSON.parse(readFileSync(file, 'utf8'));
  // The spec says integer; Discord's documentation, and discord.js, use a string of digits.
  const permissions = { type: ['string', 'null'], pattern: '^\\d+$' };
  spec.components.schemas.ApplicationCommandUpdateRequest.properties.default_member_permissions = permissions;
  const ajv = new Ajv({
    strict: false,
    validateFormats: false,
    validateSchema: false,
    inlineRefs: false,
    code: { optimize: false },
  });
  ajv.addSchema({ $id: 'discord', components: spec.components, paths: spec.paths });
  // Fixed paths first, so that /messages/@original is not taken for /messages/{message_id}.
  const templates = Object.keys(spec.paths)
    .sort((one, other) => one.split('{').length - other.split('{').length)
    .map((template) => ({ template, pattern: new RegExp(`^${template.replace(/\{\w+\}/g, '[^/]+')}$`) }));
  return { spec, ajv, templates };
}

const loaded = process.env.DISCORD_OPENAPI ? load(process.env.DISCORD_OPENAPI) : null;

export const hasSpec = loaded !== null;

/** Every start registers the same commands, which are slow to check. */
const validCommands = new Set();

/** What Discord's own spec has against this request, if there is a spec to ask. */
export function specComplaint({ method, path, body }) {
  if (!loaded) return null;
  const verb = method.toLowerCase();
  const found = loaded.templates.find(
    ({ template, pattern }) => pattern.test(path) && loaded.spec.paths[template][verb],
  );
  if (!found) return `${method} ${path} is not in the spec`;
  if (body === undefined) return null;
  const commands = path.endsWith('/commands') && found.template + JSON.stringify(body);
  if (validCommands.has(commands)) return null;
  const steps = ['paths', found.template, verb, 'requestBody', 'content', 'application/json', 'schema'];
  const pointer = steps.map((step) => encodeURIComponent(step.replaceAll('/', '~1'))).join('/');
  const validate = loaded.ajv.getSchema(`discord#/${pointer}`);
  if (!validate(body)) return `${method} ${path}: ${loaded.ajv.errorsText(validate.errors).slice(0, 2000)}`;
  if (commands) validCommands.add(commands);
  return null;
}
