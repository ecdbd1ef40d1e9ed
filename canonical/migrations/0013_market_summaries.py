from collections.abc import Iterator

import django.contrib.postgres.fields
from django.db import migrations, models

# For each table: the column that says what kind a row is, and those that its copies share.
TABLES = {
    "transaction": ("deed", ["fingerprint", "document_key"]),
    "listing": ("offer", ["fingerprint"]),
}

# Packed floats do not compress, and trying costs time at every read.
UNCOMPRESSED = [
    f"ALTER TABLE canonical_{table} ALTER {column} SET STORAGE EXTERNAL"
    for table, columns in {
        "marketblock": ["terms", "amount", "rate", "area", "gap"],
        "marketanswer": ["whole", "groups"],
    }.items()
    for column in columns
]


def outdate(table: str, rows: str) -> str:
    return f"""
        INSERT INTO canonical_marketblock AS block ("table", kind, segment, is_demo, place, month, is_stale)
        SELECT DISTINCT '{table}', {TABLES[table][0]}, segment, is_demo, coalesce(place_id, 0),
            coalesce(date_trunc('month', day::timestamp)::date, '0001-01-01'), true
        FROM {rows}
        ON CONFLICT ON CONSTRAINT market_block_once DO UPDATE SET is_stale = true WHERE NOT block.is_stale;

        DELETE FROM canonical_marketanswer
        WHERE "table" = '{table}' AND (
            place_ids && ARRAY(SELECT DISTINCT place_id FROM {rows})
            OR place_ids IS NULL AND is_demo = ANY(ARRAY(SELECT DISTINCT is_demo FROM {rows}))
        );
    """


def cover_add(table: str, rows: str) -> str:
    return f"""
        INSERT INTO canonical_marketcover AS cover ("table", is_demo, place, known_from, n, first, last)
        SELECT '{table}', is_demo, coalesce(place_id, 0), known_from, count(*), min(day), max(day)
        FROM {rows} GROUP BY 2, 3, 4
        ON CONFLICT ON CONSTRAINT market_cover_once DO UPDATE SET n = cover.n + excluded.n,
            first = least(cover.first, excluded.first), last = greatest(cover.last, excluded.last);
    """


def cover_redo(table: str, rows: str) -> str:
    there = (
        f"canonical_{table} WHERE place_id = ANY(places) OR place_id IS NULL AND 0 = ANY(places)"
    )
    return f"""
        places := ARRAY(SELECT DISTINCT coalesce(place_id, 0) FROM {rows});
        IF places <> '{{}}' THEN
            DELETE FROM canonical_marketcover WHERE "table" = '{table}' AND place = ANY(places);
            {cover_add(table, there)}
        END IF;
    """


def backlog_add(table: str, ids: str) -> str:
    return f"""
        INSERT INTO canonical_marketbacklog ("table", first_id, last_id) SELECT '{table}', {ids};
    """


def triggers(table: str) -> Iterator[migrations.RunSQL]:
    covered = "SELECT id, is_demo, place_id, known_from, day FROM"
    moved = f"""(
        ({covered} old_rows EXCEPT {covered} new_rows) UNION ALL ({covered} new_rows EXCEPT {covered} old_rows)
    ) AS moved"""
    bereaved = [
        f"""id, id FROM canonical_{table} WHERE repeat_from IS NOT NULL
            AND {key} = ANY(ARRAY(SELECT {key} FROM old_rows WHERE {key}::text <> ''))"""
        for key in TABLES[table][1]
    ]
    events = {
        "insert": (
            "NEW TABLE AS new_rows",
            outdate(table, "new_rows"),
            cover_add(table, "new_rows"),
            backlog_add(table, "min(id), max(id) FROM new_rows HAVING count(*) > 0"),
        ),
        "update": (
            "OLD TABLE AS old_rows NEW TABLE AS new_rows",
            outdate(table, "old_rows"),
            outdate(table, "new_rows"),
            cover_redo(table, moved),
        ),
        "delete": (
            "OLD TABLE AS old_rows",
            outdate(table, "old_rows"),
            cover_redo(table, "old_rows"),
            *(backlog_add(table, ids) for ids in bereaved),
        ),
    }
    for event, (referencing, *steps) in events.items():
        name = f"canonical_{table}_after_{event}"
        # A plan that suited one statement's rows may be ruinous for the next one's.
        create = f"""
            CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql
            SET plan_cache_mode = force_custom_plan AS $$
            DECLARE places bigint[];
            BEGIN {"".join(steps)} RETURN NULL; END $$;
            CREATE TRIGGER {name} AFTER {event} ON canonical_{table}
            REFERENCING {referencing} FOR EACH STATEMENT EXECUTE FUNCTION {name}()
        """
        yield migrations.RunSQL([create], [f"DROP FUNCTION {name} CASCADE"])


def stored_rows_mark(table: str) -> migrations.RunSQL:
    """Their blocks are packed when migrating ends (`canonical.apps`)."""
    rows = f"canonical_{table}"
    repeats = backlog_add(table, f"id, id FROM {rows} WHERE repeat_from IS NOT NULL")
    return migrations.RunSQL([outdate(table, rows), cover_add(table, rows), repeats], [])


class Migration(migrations.Migration):
    dependencies = [("canonical", "0012_market_segments")]

    operations = [
        migrations.CreateModel(
            name="MarketAnswer",
            fields=[
                ("key", models.UUIDField(help_text="Slice.key", primary_key=True, serialize=False)),
                (
                    "table",
                    models.CharField(
                        choices=[("transaction", "Transaction"), ("listing", "Listing")],
                        max_length=12,
                    ),
                ),
                ("is_demo", models.BooleanField()),
                (
                    "place_ids",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.BigIntegerField(),
                        help_text="Null for the state.",
                        null=True,
                        size=None,
                    ),
                ),
                ("whole", models.TextField(help_text="The summary, as JSON, without its groups.")),
                (
                    "groups",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.BinaryField(),
                        help_text="A table of floats for each grouping.",
                        size=None,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="MarketBacklog",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "table",
                    models.CharField(
                        choices=[("transaction", "Transaction"), ("listing", "Listing")],
                        max_length=12,
                    ),
                ),
                ("first_id", models.BigIntegerField()),
                ("last_id", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="MarketBlock",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "table",
                    models.CharField(
                        choices=[("transaction", "Transaction"), ("listing", "Listing")],
                        max_length=12,
                    ),
                ),
                (
                    "kind",
                    models.CharField(help_text="The type of deed, or the offer.", max_length=10),
                ),
                ("segment", models.CharField(max_length=12)),
                ("is_demo", models.BooleanField()),
                ("place", models.BigIntegerField()),
                ("month", models.DateField()),
                ("is_stale", models.BooleanField(db_default=False)),
                ("n", models.IntegerField(db_default=0)),
                ("terms", models.BinaryField(null=True)),
                ("amount", models.BinaryField(null=True)),
                ("rate", models.BinaryField(null=True)),
                ("area", models.BinaryField(null=True)),
                ("gap", models.BinaryField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="MarketCover",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "table",
                    models.CharField(
                        choices=[("transaction", "Transaction"), ("listing", "Listing")],
                        max_length=12,
                    ),
                ),
                ("is_demo", models.BooleanField()),
                ("place", models.BigIntegerField()),
                ("known_from", models.DateField()),
                ("n", models.IntegerField()),
                ("first", models.DateField(null=True)),
                ("last", models.DateField(null=True)),
            ],
        ),
        migrations.AddIndex(
            model_name="marketblock",
            index=models.Index(fields=["table", "kind", "month"], name="market_block_by_month"),
        ),
        migrations.AddIndex(
            model_name="marketblock",
            index=models.Index(
                condition=models.Q(("is_stale", True)),
                fields=["table", "place", "month"],
                name="market_block_stale",
            ),
        ),
        migrations.AddConstraint(
            model_name="marketblock",
            constraint=models.UniqueConstraint(
                fields=("place", "table", "kind", "month", "segment", "is_demo"),
                name="market_block_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="marketcover",
            constraint=models.UniqueConstraint(
                fields=("place", "table", "known_from", "is_demo"), name="market_cover_once"
            ),
        ),
        migrations.RunSQL([*UNCOMPRESSED], []),
        *(operation for table in TABLES for operation in triggers(table)),
        *map(stored_rows_mark, TABLES),
    ]
