// Addresses in these countries usually give the state by its postal abbreviation, while people say its name.
import { placeKeys } from '../text/words.ts';

const STATES: Record<string, string> = {
  'United States': `AL Alabama, AK Alaska, AZ Arizona, AR Arkansas, CA California, CO Colorado, CT Connecticut,
    DE Delaware, DC District of Columbia, FL Florida, GA Georgia, HI Hawaii, ID Idaho, IL Illinois, IN Indiana,
    IA Iowa, KS Kansas, KY Kentucky, LA Louisiana, ME Maine, MD Maryland, MA Massachusetts, MI Michigan,
    MN Minnesota, MS Mississippi, MO Missouri, MT Montana, NE Nebraska, NV Nevada, NH New Hampshire,
    NJ New Jersey, NM New Mexico, NY New York, NC North Carolina, ND North Dakota, OH Ohio, OK Oklahoma,
    OR Oregon, PA Pennsylvania, RI Rhode Island, SC South Carolina, SD South Dakota, TN Tennessee, TX Texas,
    UT Utah, VT Vermont, VA Virginia, WA Washington, WV West Virginia, WI Wisconsin, WY Wyoming`,
  Canada: `AB Alberta, BC British Columbia, MB Manitoba, NB New Brunswick, NL Newfoundland and Labrador,
    NS Nova Scotia, NT Northwest Territories, NU Nunavut, ON Ontario, PE Prince Edward Island, QC Quebec,
    SK Saskatchewan, YT Yukon`,
  Australia: `ACT Australian Capital Territory, NSW New South Wales, NT Northern Territory, QLD Queensland,
    SA South Australia, TAS Tasmania, VIC Victoria, WA Western Australia`,
};

export interface State {
  /** In English. */
  country: string;
  /** The keys of its abbreviation and its name. */
  keys: string[];
}

let allStates: State[] | undefined;

function readStates(): State[] {
  return Object.entries(STATES).flatMap(([country, states]) =>
    states
      .split(/,\s+/)
      .map((state) => ({ country, keys: state.replace(' ', ',').split(',').flatMap(placeKeys) })),
  );
}

/** The states that have this name or abbreviation. */
export function statesNamed(text: string): State[] {
  const [wanted = ''] = placeKeys(text);
  return (allStates ??= readStates()).filter(({ keys }) => keys.includes(wanted));
}
