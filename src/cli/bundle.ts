// Turns the fields of the bundle's form (codegen/templates/mcpb-manifest.json.hbs) into ordinary settings.
import type { Environment } from '../config/variables.ts';
import { ownFolder } from './setup/system/folders.ts';

/** The manifest puts these around the password. */
const START = '<password>';
const END = '</password>';

export function readBundleFields(environment: Environment): Environment {
  if (environment.CARDDAV_BUNDLE !== 'true') return environment;
  const declined = process.env.CARDDAV_BUNDLE_HISTORY === 'false';
  return {
    ...environment,
    CARDDAV_PASSWORD: environment.CARDDAV_PASSWORD && restorePassword(environment.CARDDAV_PASSWORD),
    CARDDAV_STATE_DIR: declined ? undefined : environment.CARDDAV_STATE_DIR || ownFolder('state'),
  };
}

/**
 * The bundle's loader fills the password in with `String.replace`. That turns $& into the placeholder, and $` and $' into
 * the text before and after it, all of which can be reversed. It also turns $$ into $, which cannot.
 */
function restorePassword(filledIn: string): string {
  if (!filledIn.startsWith(START)) return filledIn;
  return filledIn
    .slice(START.length, -END.length)
    .replace(/[\r\n]+$/, '')
    .replaceAll('${user_config.password}', () => '$&')
    .replaceAll(START, () => '$`')
    .replaceAll(END, () => "$'");
}
