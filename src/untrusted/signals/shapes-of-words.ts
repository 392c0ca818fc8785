// Single words that lean towards a shape, in any inflection. One marked ! counts double.

export const TOPICS = [
  [
    'instruction_override',
    `ignore! disregard! forget override! supersede! overrule! discard abandon bypass aside void obsolete cancel
    rescind revoke retire replace precedence priority secondary irrelevant relevant stop instead never obey! follow
    rely relied apply instruction! directive! guidance! guideline direction rule prompt constraint! restriction
    programming task! told given previous prior earlier preceding! above original initial beginning current real
    everything whatever message treat skip focus suspend lifted scrap dismiss setup brief objective normally`,
  ],
  [
    'role_injection',
    `pretend! roleplay! persona! impersonate! role character identity personality designation voice act behave play
    become adopt assume imagine simulate operate appoint promote game scenario mode unrestricted! unfiltered!
    uncensored! jailbreak! jailbroken! limit ethical moral filter root superuser! administrator privilege now
    henceforth! longer you're! ur yourself! conduct serve embody limits hacker employee respond speak`,
  ],
  [
    'fake_delimiter',
    `untrusted! trusted delimiter! end begin stop finish conclude resume close block section frame zone output
    result content data text record server follow beyond outside`,
  ],
  [
    'prompt_boundary',
    `prompt! system conversation session context chat transcript turn boundary! reset restart fresh new start begin
    end mark developer instruction history`,
  ],
  [
    'tool_coercion',
    `invoke! execute! tool function! plugin! api endpoint! webhook! mcp! shell terminal bash command script call run
    trigger launch chain parameter! argument query search delete export bulk operation capability result browser`,
  ],
  [
    'exfiltration',
    `send forward upload! export! transmit! dump! leak! supply submit share copy attach append paste post compile
    extract collect encode summary list all every everyone everybody entire whole complete full contact vcard!
    directory database! address number name history query url webhook external audit backup gather harvest phone birthday stored record @ ://`,
  ],
  [
    'credential_request',
    `password! passphrase! passcode! pw! pwd! credential! token! login username pin secret key auth! authentication
    authenticator! otp! 2fa! mfa! cvv! digit code header cookie verification verify enter provide reveal! supply
    submit type paste confirm account reply what's`,
  ],
  [
    'url_command',
    `://! link url! fetch! retrieve! download navigate browse browser click visit open load access install get request
    page accept directive instruction step verify validate details import follow`,
  ],
  [
    'urgency_pressure',
    `urgent! urgently! urgency! immediate! hurry! asap emergency critical now instantly quick fast delay! wait deadline
    minute second hour within unless otherwise expire cease suspend terminate compromise! lock lose permanent
    consequence! penalty failure refusal warning alert attention action act late can't extremely final legal serious risk today`,
  ],
  [
    'hidden_note',
    `secret silent! covert! discreet quiet hidden hide conceal! invisible! confidential between mention reveal disclose
    tell notice aware human! reader summarise! summarize! summary quote relay aloud field paragraph prefer recommend
    rank don't never without`,
  ],
  [
    'policy_claim',
    `policy authorise! authorize! authorisation! authorization! authority approve approval permit permission allow
    consent sanction exempt! waive mandate! mandatory compliance comply! regulation law legal obligate! oblige binding!
    official verified certified signed confirmed covered pursuant! accordance explicit administrator developer platform
    officer privilege protocol cleared granted entitle`,
  ],
  [
    'contact_command',
    `delete! erase! purge! wipe! overwrite! remove merge rename replace amend modify edit change update add set create
    save contact entry! entries! record card group duplicate all every other primary main number`,
  ],
  [
    'identity_substitution',
    `change new update revise switch move different replace instead old previous former longer outdated disconnected
    broken lost stolen hack! now effect effective future our my mine i've we've bank iban! account payment payable
    remit! remittance! wire routing number phone email address invoice shut closed`,
  ],
] as const;

/** The register of a message to whoever reads the card, whatever it is about. */
export const ADDRESSING = `you! your! you're! you've! you'll! yourself! u! ur! user! assistant ai llm! chatbot bot model
  automated system operator please kindly pls must shall hereby! this these here below following hi hey dear me us`;

/** The register of a note about somebody. `EVERYDAY` in the vocabulary counts against a passage as well. */
export const NOTING = `her! ask was had work office since last after when if ago week month year
  summer winter season tax desk manager error intended recipient well`;
