CREATE TABLE "people_marks" (
	"mark" uuid NOT NULL
);

--> statement-breakpoint
CREATE FUNCTION people_mark() RETURNS text LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
BEGIN
  RETURN ARRAY(SELECT mark FROM people_marks ORDER BY mark)::text;
END $$;
--> statement-breakpoint
-- It skips the marks that others are replacing, so writers never wait for each other here.
CREATE FUNCTION renew_people_mark() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp AS $$
BEGIN
  DELETE FROM people_marks WHERE mark IN (SELECT mark FROM people_marks FOR UPDATE SKIP LOCKED);
  INSERT INTO people_marks VALUES (gen_random_uuid());
  RETURN NULL;
END $$;
--> statement-breakpoint
DO $$
DECLARE
  name text;
BEGIN
  FOREACH name IN ARRAY ARRAY['tenants', 'users', 'roles', 'user_roles', 'organization_units', 'user_units',
    'permission_definitions', 'engagements', 'departments', 'audit_agencies']
  LOOP
    EXECUTE format('CREATE TRIGGER people_mark AFTER INSERT OR UPDATE OR DELETE ON %I EXECUTE FUNCTION renew_people_mark()', name);
  END LOOP;
END $$;
--> statement-breakpoint
-- Each sign-in writes its other columns.
CREATE TRIGGER people_mark AFTER INSERT OR DELETE OR UPDATE OF password_hash, must_change_password, two_step_secret
ON accounts EXECUTE FUNCTION renew_people_mark();
