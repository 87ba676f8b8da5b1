import { build } from 'tsup';

export default () => build({ silent: true });
