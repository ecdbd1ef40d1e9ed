from itertools import islice
from typing import Any

import django.utils.timezone
from django.db import migrations, models

from canonical.deeds.descriptions import Description, description_parse
from canonical.market import screening

REPEAT, NOT_A_HOME, LAND = "repeat of another row", "not a home", "land or a whole building"

# A repeat is dated from its own file for now. The next migration has each looked at again.
FILL = """
    UPDATE canonical_{table} AS row
    SET known_from = file.as_of, segment_flaw = flaw,
        repeat_from = CASE WHEN left_out = '{repeat}' AND flaw <> left_out THEN file.as_of END,
        flaw = CASE WHEN left_out = '{repeat}' THEN flaw ELSE left_out END
    FROM canonical_record AS record JOIN canonical_sourcefile AS file ON file.id = record.file_id
    WHERE record.id = row.record_id
"""


def screen_again(apps: Any, schema_editor: Any) -> None:
    """Sort what is not a home into its segment, from the masked cells that its record keeps."""
    deeds = apps.get_model("canonical", "Transaction").objects
    listings = apps.get_model("canonical", "Listing").objects
    for rows, screen in ((deeds, _deed_screened), (listings, _listing_screened)):
        others = rows.filter(flaw__in=[NOT_A_HOME, LAND]).select_related("record").iterator()
        while some := [screen(row) for row in islice(others, 500)]:
            rows.bulk_update(some, ["segment", "segment_flaw"])


def _deed_screened(deed: Any) -> Any:
    # The description is the longest cell that says what was sold.
    cells = sorted(map(str, deed.record.cells), key=len, reverse=True)
    about = next((each for each in map(description_parse, cells) if each.use), Description())
    deed.segment = screening.transaction_segment(deed, about)
    deed.segment_flaw = screening.transaction_flaw(deed, about, among=deed.segment)
    return deed


def _listing_screened(listing: Any) -> Any:
    listing.segment = screening.listing_segment(listing.property_type)
    listing.segment_flaw = screening.listing_flaw(
        offer=listing.offer, price=listing.price, rate=listing.rate, segment=listing.segment
    )
    return listing


class Migration(migrations.Migration):
    dependencies = [("canonical", "0011_stamps")]

    operations = [
        migrations.AddField(
            model_name="listing",
            name="known_from",
            field=models.DateField(
                default=django.utils.timezone.localdate, help_text="The date of its file."
            ),
        ),
        migrations.AddField(
            model_name="listing",
            name="repeat_from",
            field=models.DateField(
                help_text="When both it and a better copy of it were first known.", null=True
            ),
        ),
        migrations.AddField(
            model_name="listing",
            name="segment",
            field=models.CharField(
                choices=[
                    ("residential", "Residential"),
                    ("commercial", "Commercial"),
                    ("land", "Land"),
                ],
                default="residential",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="listing",
            name="segment_flaw",
            field=models.CharField(
                blank=True,
                help_text="As flaw, which is for homes, but in figures for shops and offices or for land.",
                max_length=60,
            ),
        ),
        migrations.AddField(
            model_name="transaction",
            name="known_from",
            field=models.DateField(
                default=django.utils.timezone.localdate, help_text="The date of its file."
            ),
        ),
        migrations.AddField(
            model_name="transaction",
            name="repeat_from",
            field=models.DateField(
                help_text="When both it and a better copy of it were first known.", null=True
            ),
        ),
        migrations.AddField(
            model_name="transaction",
            name="segment",
            field=models.CharField(
                choices=[
                    ("residential", "Residential"),
                    ("commercial", "Commercial"),
                    ("land", "Land"),
                ],
                default="residential",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="transaction",
            name="segment_flaw",
            field=models.CharField(
                blank=True,
                help_text="As flaw, which is for homes, but in figures for shops and offices or for land.",
                max_length=60,
            ),
        ),
        migrations.RunSQL(
            [
                "SET CONSTRAINTS ALL IMMEDIATE",
                *(FILL.format(table=table, repeat=REPEAT) for table in ("transaction", "listing")),
            ],
            migrations.RunSQL.noop,
        ),
        migrations.RunPython(screen_again, migrations.RunPython.noop),
        migrations.AddIndex(
            model_name="listing",
            index=models.Index(fields=["fingerprint"], name="listing_by_terms"),
        ),
        migrations.AddIndex(
            model_name="transaction",
            index=models.Index(
                fields=["place", "project_name", "project"], name="transaction_by_name"
            ),
        ),
        migrations.AddIndex(
            model_name="transaction",
            index=models.Index(fields=["fingerprint"], name="transaction_by_terms"),
        ),
        migrations.AddIndex(
            model_name="transaction",
            index=models.Index(fields=["document_key"], name="transaction_by_document"),
        ),
        migrations.AddConstraint(
            model_name="listing",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("left_out", models.F("flaw")), ("repeat_from__isnull", True)),
                    models.Q(("left_out", "repeat of another row"), ("repeat_from__isnull", False)),
                    _connector="OR",
                ),
                name="listing_left_out_follows_flaw",
            ),
        ),
        migrations.AddConstraint(
            model_name="transaction",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("left_out", models.F("flaw")), ("repeat_from__isnull", True)),
                    models.Q(("left_out", "repeat of another row"), ("repeat_from__isnull", False)),
                    _connector="OR",
                ),
                name="transaction_left_out_follows_flaw",
            ),
        ),
    ]
