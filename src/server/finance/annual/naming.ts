import { and, eq, isNotNull, or } from 'drizzle-orm';
import { ERASED_NAME } from '@/domain/records/erasure';
import { otherNamesOf } from '@/server/finance/income/donors';
import type { Donor } from '@/server/finance/parties/parties';
import { isStandIn } from '@/server/finance/platforms/givers';
import { donations, donors } from '@/server/finance/tables';
import type { TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { erasedNamesIn } from '@/server/platform/privacy/marks';
import { namesStandingIn } from '@/server/platform/privacy/name-index';
import { Redaction, spellingsIn } from '@/server/platform/privacy/redaction';
import { beneficiariesNamedIn } from '@/server/projects/reach-hooks';

const ENDINGS = `基金会 协会 学会 联合会 促进会 慈善会 红十字会 委员会 中心 学校 小学 中学 大学 学院 幼儿园 医院 卫生院 福利院
  研究院 研究所 事务所 合作社 服务社 出版社 银行 集团 政府 办事处 局 厂`;
// A person may be called 张学会, so only 公司 is enough on a short name.
const ORGANISATION = new RegExp(`^(?=[^\\s、,，/;；:：+&-]+$)(.+公司|(?=.{5}).+(${ENDINGS.split(/\s+/).join('|')}))$`);

/** Without a note in brackets, which may name whoever took the money. Undefined for what may be a person's name. */
export const organisationIn = (name: string): string | undefined =>
  ORGANISATION.exec(name.replace(/\s*[（(][^（(]*[）)]$/, ''))?.[0];

export const isOrganisation = ({ type, creditCode, name }: Donor): boolean =>
  type ? type === 'Organization' : creditCode !== null || organisationIn(name) !== undefined;

/** The one place that decides who is named in a report, which goes on to be published. */
export class Naming {
  readonly #withheld = new Set<string>();

  /** On the website no private person is named, whatever they asked. */
  constructor(
    private readonly context: TenantContext,
    readonly isForWebsite: boolean,
  ) {}

  /** The same in every table and year. It is keyed, so a guess at the name cannot be checked against it. */
  code(kind: string, key: string, names: string[] = []): string {
    const { runtime, tenantId } = this.context;
    for (const name of names) this.#withheld.add(name);
    return `${kind} ${runtime.vault.keyedHash(`annual:${tenantId}:${kind}:${key}`).slice(0, 6).toUpperCase()}`;
  }

  donor(donor: Donor, hasAnonymousGift = false): string {
    const isWithheld = donor.isAnonymous || hasAnonymousGift || (this.isForWebsite && !isOrganisation(donor));
    return isWithheld ? this.code('捐赠人', donor.id, [donor.name, ...otherNamesOf(donor)]) : donor.name;
  }

  /** Whoever is paid or owed is named only if known to be an organisation. */
  payee(name: string, isKnownOrganisation = false): string {
    return (isKnownOrganisation ? name : organisationIn(name)) ?? this.code('往来方', name, [name]);
  }

  /** For what people wrote, such as a fund called after its donor. Ask it after the tables have named everyone. */
  async redactionOf(text: string): Promise<Redaction> {
    const { context } = this;
    const { tx } = context;
    const [inRegister, onGifts] = await Promise.all([
      namesStandingIn(tx, text, donors.name),
      namesStandingIn(tx, text, donations.donatorName),
    ]);
    const named = await tx.select().from(donors).where(isAnyOf(donors.name, inRegister));
    const merged = await tx
      .select()
      .from(donors)
      .where(and(donors.isAnonymous, isNotNull(donors.otherNames)));
    const ofAnonymous = await tx
      .selectDistinct({ name: donations.donatorName })
      .from(donations)
      .innerJoin(donors, eq(donors.id, donations.donatorId))
      .where(and(or(donations.isAnonymous, donors.isAnonymous), isAnyOf(donations.donatorName, onGifts)));
    const isWithheld = (donor: Donor): boolean =>
      donor.isAnonymous || (this.isForWebsite && !isOrganisation(donor) && !isStandIn(donor.name));
    const names = [
      ...this.#withheld,
      ...named.filter(isWithheld).map(({ name }) => name),
      ...merged.flatMap(otherNamesOf),
      ...ofAnonymous.flatMap(({ name }) => name ?? []),
      ...(await erasedNamesIn(context, text)),
      ...(await beneficiariesNamedIn(context, text)),
    ];
    return new Redaction(spellingsIn(text, names).filter((name) => name !== ERASED_NAME));
  }
}
