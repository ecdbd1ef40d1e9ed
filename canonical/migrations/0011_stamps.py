from django.db import migrations, models

from canonical.stamps import stamped

# A transaction adds one mark for a table. It clears the older ones, but for any that another
# transaction is clearing, so it never waits.
RENEW = """
CREATE FUNCTION canonical_stamp_renew() RETURNS trigger
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    setting text := 'stamp.' || TG_TABLE_NAME;
BEGIN
    IF coalesce(current_setting(setting, true), '') = '' THEN
        DELETE FROM canonical_stamp WHERE mark IN (
            SELECT mark FROM canonical_stamp WHERE table_name = TG_TABLE_NAME FOR UPDATE SKIP LOCKED
        );
        INSERT INTO canonical_stamp (mark, table_name) VALUES (gen_random_uuid(), TG_TABLE_NAME);
    END IF;
    PERFORM set_config(setting, gen_random_uuid()::text, true);
    RETURN NULL;
END $$
"""


class Migration(migrations.Migration):
    dependencies = [("canonical", "0010_asset_entities")]

    operations = [
        migrations.CreateModel(
            name="Stamp",
            fields=[
                ("mark", models.UUIDField(primary_key=True, serialize=False)),
                ("table_name", models.CharField(max_length=63)),
            ],
        ),
        migrations.RunSQL([RENEW], "DROP FUNCTION canonical_stamp_renew"),
        stamped(
            "canonical_alias",
            "canonical_entity",
            "canonical_listing",
            "canonical_observation",
            "canonical_place",
            "canonical_project",
            "canonical_score",
            "canonical_source",
            "canonical_transaction",
        ),
    ]
