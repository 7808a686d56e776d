-- The pinyin of a name such as 王 华 was once kept only with the name's space, where `wanghua` did not find it.
DO $$
DECLARE
  source text;
  title text;
BEGIN
  FOR source, title IN VALUES ('donors', 'name'), ('donations', 'donator_name'), ('beneficiaries', 'real_name'),
    ('enrolments', 'beneficiary_name'), ('volunteers', 'name'), ('users', 'full_name'), ('organization_units', 'display_name')
  LOOP
    EXECUTE format('UPDATE %I SET search_key = search_key || '' '' || regexp_replace(search_key, $1, '''', ''g'')
      WHERE %I ~ (''[一-鿿]'' || $1 || ''[一-鿿]'')
        AND strpos(search_key, regexp_replace(substring(search_key FROM $2), $1, '''')) = 0', source, title)
    USING E'[ \u3000]+', E'^[^ \u3000]+[ \u3000]+[^ \u3000]+';
  END LOOP;
END $$;
