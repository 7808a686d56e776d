-- Older titles gain their pinyin without marks and spaces, in the tables and for the marks that 0058 and 0064 left out.
DO $$
DECLARE
  title text;
  sources text;
  source text;
BEGIN
  FOR title, sources IN VALUES
    ('name', 'donors volunteers train_records activity_sign_ups stores custom_forms friend_links albums photos
      question_topics bank_accounts funds annual_budgets fixed_assets related_parties agreements call_experts
      payment_categories'),
    ('display_name', 'organization_units roles departments data_dictionaries partner_applications projects project_invites
      intentions external_proposals internal_proposals project_changes open_calls call_applications call_decisions
      cms_categories cms_anchors swipers capital_applies settlements'),
    ('title', 'project_seriess diligence_notices trains activities cms_contents questions'),
    ('caption', 'due_diligences project_agreements external_plans external_recaps internal_plans internal_recaps
      progress_reports summary_reports monitorings close_reports internal_summaries year_end_summaries project_results
      platform_settlements refunds payment_runs expense_changes receipt_batchs payrolls partner_payrolls
      payroll_assignments social_security_assignments payroll_requisitions'),
    ('summary', 'manual_vouchers other_incomes transfers reimbursements'),
    ('payee_name', 'expenses bank_changes payee_corrections'),
    ('beneficiary_name', 'enrolments service_records'),
    ('destination', 'travels vehicle_usages'),
    ('goods', 'inventory_ins inventory_outs'),
    ('donator_name', 'donations'), ('real_name', 'beneficiaries'), ('full_name', 'users'),
    ('organization_name', 'partner_invites'), ('matter', 'matters'), ('route', 'car_subsidies'),
    ('description', 'borrowings')
  LOOP
    FOREACH source IN ARRAY regexp_split_to_array(sources, '\s+') LOOP
      -- A key's own spaces part its readings. It lacks the plain reading if it lacks that of the title's words.
      EXECUTE format('UPDATE %1$I SET search_key = search_key || '' '' || regexp_replace(search_key, $1, '''', ''g'')
        WHERE %2$I ~ $1 AND %2$I ~ ''[一-鿿]'' AND strpos(search_key, regexp_replace(array_to_string(
          (string_to_array(search_key, '' ''))[1:cardinality(string_to_array(left(%2$I, 40), '' ''))], ''''), $1, '''', ''g'')) = 0',
        source, title)
      USING E'[-\\s\u3000·•・()（）“”‘’《》「」【】、，。：；！？—_/,.:"]';
    END LOOP;
  END LOOP;
END $$;
