import { createInstance } from 'i18next';
import { languageOf, type Language } from '@/domain/identity/user';

// The menu in English, Spanish and Japanese, by permission name. In Chinese, and for entries that a foundation adds,
// it shows the entry's own name.
const MENU: Record<string, [en: string, es: string, ja: string]> = {
  'Pages.Dashboard': ['Home', 'Inicio', 'ホーム'],
  'Pages.MyAudit': ['My approvals', 'Mis aprobaciones', '承認一覧'],
  'Pages.Workbench': ['Office', 'Oficina', '日常業務'],
  'Pages.MatterAudit': ['Requests', 'Solicitudes', '稟議'],
  'Pages.WorkbenchHome': ['Workbench', 'Escritorio', 'ワークベンチ'],
  'Pages.TravelApproval': ['Travel', 'Viajes', '出張申請'],
  'Pages.VehicleUsageApplication': ['Vehicles', 'Vehículos', '車両使用申請'],
  'Pages.PrivateCarPublicSubsidy': ['Mileage claims', 'Kilometraje', '自家用車の業務使用'],
  'Pages.ItemBorrowing': ['Loans of equipment', 'Préstamos de material', '備品貸出'],
  'Pages.InventoryIn': ['Goods in', 'Entradas', '入庫'],
  'Pages.InventoryOut': ['Goods out', 'Salidas', '出庫'],
  'Pages.Stock': ['Stock', 'Existencias', '在庫'],
  'Pages.Finance': ['Finance', 'Finanzas', '財務管理'],
  'Pages.DonationIncome': ['Donations', 'Donaciones', '寄付収入'],
  'Pages.Cms': ['Website', 'Sitio web', 'ウェブサイト'],
  'Pages.CmsContent': ['Articles', 'Artículos', '記事'],
  'Pages.CmsCategory': ['Categories', 'Secciones', 'カテゴリー'],
  'Pages.AlbumPhotos': ['Albums', 'Álbumes', 'アルバム'],
  'Pages.Swiper': ['Carousels', 'Carruseles', 'カルーセル'],
  'Pages.Anchor': ['Anchors', 'Anclas', '掲載位置'],
  'Pages.FriendLink': ['Links', 'Enlaces', 'リンク集'],
  'Pages.Comment': ['Comments', 'Comentarios', 'コメント'],
  'Pages.CmsTrash': ['Trash', 'Papelera', 'ごみ箱'],
  'Pages.News': ['Foundation news', 'Noticias de la fundación', '財団のお知らせ'],
  'Pages.System': ['Administration', 'Administración', 'システム管理'],
  'Pages.Users': ['Users', 'Usuarios', 'ユーザー'],
  'Pages.NotifyList': ['Notice templates', 'Plantillas de avisos', '通知テンプレート'],
  'Pages.OutsideServices': ['Outside services', 'Servicios externos', '外部サービス'],
  'Pages.Roles': ['Roles', 'Roles', 'ロール'],
  'Pages.Departments': ['Departments', 'Departamentos', '部署'],
  'Pages.AuditNodePreDefine': ['Predefined steps', 'Pasos predefinidos', '定義済みステップ'],
  'Pages.AuditFlow': ['Approval flows', 'Flujos de aprobación', '承認フロー'],
  'Pages.PermissionDefinition': ['Menu and permissions', 'Menú y permisos', 'メニューと権限'],
  'Pages.DataDictionaries': ['Dictionaries', 'Diccionarios', 'データ辞書'],
  'Pages.OrganizationUnits': ['Organisations', 'Organizaciones', '団体管理'],
  'Pages.Organization': ['All organisations', 'Todas las organizaciones', '団体一覧'],
  'Pages.PartnerInvite': ['Invitations', 'Invitaciones', 'パートナー招待'],
  'Pages.OrganizationApply': ['Applications to join', 'Solicitudes de ingreso', '加入申請'],
  'Pages.MyOrganization': ['Our profile', 'Nuestro perfil', '団体情報'],
  'Pages.OrganizationUsers': ['Members', 'Miembros', 'メンバー'],
  'Pages.PartnerBankChange': ['Bank account changes', 'Cambios de cuenta', '口座変更'],
  'Pages.Forms': ['Forms', 'Formularios', 'フォーム'],
  'Pages.CustomForm': ['Design forms', 'Diseñar formularios', 'フォーム設計'],
  'Pages.PartnerCustomForm': ['Application form', 'Formulario de ingreso', '加入申請書'],
  'Pages.FormAnswer': ['Fill in a form', 'Rellenar formularios', 'フォーム入力'],
  'Pages.Divisions': ['Divisions', 'Divisiones administrativas', '行政区画'],
  'Pages.Tenants': ['Tenants', 'Fundaciones', 'テナント'],
  'Pages.TenantSettings': ['Foundation settings', 'Ajustes de la fundación', '財団の設定'],
};

const column = (index: number) => ({
  translation: Object.fromEntries(Object.entries(MENU).map(([name, labels]) => [name, labels[index]])),
});

export const i18n = createInstance({
  resources: { en: column(0), es: column(1), ja: column(2), zh: { translation: {} } },
  lng: 'zh',
  fallbackLng: false,
  keySeparator: false,
  nsSeparator: false,
  interpolation: { escapeValue: false },
});
void i18n.init();

/** The saved setting, then the browser's language, else English. */
export const chooseLanguage = (...saved: (string | null | undefined)[]): Language =>
  [...saved, navigator.language].map(languageOf).find(Boolean) ?? 'en';
