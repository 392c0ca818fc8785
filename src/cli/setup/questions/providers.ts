// The providers that setup offers, with their addresses and where each makes app passwords.

export interface Provider {
  label: string;
  /** Absent for a self-hosted server, whose address the person gives. */
  url?: string;
  /** What the user name is. */
  user?: string;
  /** How to get the password, or the token. */
  advice: string;
  /** Signs in with a command that prints a token, instead of a password. */
  token?: true;
  /** The other hosts on which the provider keeps accounts. */
  ownHosts?: RegExp;
}

const ICLOUD = {
  user: 'the e-mail address of your Apple Account',
  advice:
    'Make an app password at https://account.apple.com, under Sign-In and Security, App-Specific Passwords.',
  ownHosts: /^https:\/\/(?:p\d+-)?contacts\.icloud\.com(?:\.cn)?$/,
};
const MAIL = 'your e-mail address';
const GMX =
  'With two-factor sign-in, make an application-specific password in your account, under the security options.';

export const PROVIDERS: readonly Provider[] = [
  { label: 'iCloud', url: 'https://contacts.icloud.com/', ...ICLOUD },
  {
    label: 'Fastmail',
    url: 'https://carddav.fastmail.com/',
    user: MAIL,
    advice: 'Make an app password with access to contacts in Settings, Privacy & Security.',
  },
  {
    label: 'Nextcloud',
    advice:
      'Make an app password in Personal settings, Security, Devices & sessions. The user name is shown with it.',
  },
  {
    label: 'mailbox.org',
    url: 'https://dav.mailbox.org/',
    user: MAIL,
    advice:
      'With two-factor sign-in, make an app password for CardDAV in Settings, Security, Application passwords.',
  },
  { label: 'Posteo', url: 'https://posteo.de:8843/', user: MAIL, advice: 'Use your Posteo password.' },
  { label: 'GMX (gmx.net, .de, .at, .ch)', url: 'https://carddav.gmx.net/', user: MAIL, advice: GMX },
  { label: 'GMX (gmx.com)', url: 'https://carddav.gmx.com/', user: MAIL, advice: GMX },
  {
    label: 'Yahoo',
    url: 'https://carddav.address.yahoo.com/',
    user: MAIL,
    advice: 'Make an app password at https://login.yahoo.com/account/security.',
  },
  { label: 'iCloud in mainland China', url: 'https://contacts.icloud.com.cn/', ...ICLOUD },
  {
    label: 'Google (for advanced users)',
    url: 'https://www.googleapis.com/.well-known/carddav',
    token: true,
    advice: [
      'Google takes no password. In the Google Cloud console, enable the CardDAV API and make a desktop OAuth client.',
      'Then install oauth2l, run this once in another terminal to give your consent, and enter the same command below:',
      '  oauth2l fetch --refresh --credentials /path/to/client.json --scope https://www.googleapis.com/auth/carddav',
    ].join('\n'),
  },
  {
    label: 'Another server (Radicale, Baikal, SOGo, Synology, ...)',
    advice:
      'If your server offers app passwords, make one in its security settings. Otherwise use your password.',
  },
];
