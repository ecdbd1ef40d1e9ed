from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from canonical.importing import FileRefusedError, ImportOptions
from canonical.importing.detection import importers
from canonical.importing.incoming import check_file_size
from canonical.importing.options import pairs
from canonical.models import Upload
from canonical.parsing import limits
from canonical.services.uploads import upload_create, upload_progress
from compliance.models import User
from proppie.limits.bodies import takes

REJECTIONS_SHOWN = 1000


def _kinds() -> list[tuple[str, str]]:
    known = sorted((kind, f"{kind}: {each.description}") for kind, each in importers().items())
    return [("", "Detect it from the content"), *known]


def _lines(label: str, help_text: str) -> forms.CharField:
    widget = forms.Textarea({"rows": 2, "cols": 60})
    return forms.CharField(label=label, required=False, widget=widget, help_text=help_text)


class UploadForm(forms.Form):
    file = forms.FileField(help_text="A table, a saved page or a document. The rest is optional.")
    kind = forms.ChoiceField(
        choices=_kinds, required=False, widget=forms.Select({"class": "vTextField"})
    )
    source = forms.CharField(required=False, help_text="The publisher, as citations will name it.")
    as_of = forms.DateField(
        required=False,
        widget=forms.DateInput({"type": "date"}),
        help_text="When the data was true. If empty, the date of its latest entry.",
    )
    place = forms.CharField(required=False, help_text="The locality or city, if rows name none.")
    date_order = forms.ChoiceField(
        choices=[("", "Tell from the values"), ("dmy", "Day first"), ("mdy", "Month first")],
        required=False,
    )
    set = _lines("Values for every row", "One to a line, like registration_status=revoked.")
    map = _lines("Column mapping", "One to a line, like Scheme title=project_name.")

    def clean_file(self) -> UploadedFile:
        try:
            check_file_size(self.cleaned_data["file"].size)
        except FileRefusedError as error:
            raise forms.ValidationError(str(error)) from error
        return self.cleaned_data["file"]

    def clean(self) -> None:
        given = {name: value for name, value in self.cleaned_data.items() if name != "file"}
        try:
            for name in ("set", "map"):
                lines = list(filter(str.strip, given.get(name, "").splitlines()))
                given[name] = pairs(lines, origin=str(self.fields[name].label))
            self.options = ImportOptions.checked(given, origin="Options")
        except FileRefusedError as error:
            raise forms.ValidationError(str(error)) from error


@admin.register(Upload)
@takes(limits.FILE_BYTES)
class UploadAdmin(admin.ModelAdmin):
    list_display = ["name", "status", "sent_by", "sent_at"]
    list_filter = ["status"]
    list_select_related = ["sent_by"]
    search_fields = ["name"]

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).defer("report")

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_add_permission(request) or super().has_view_permission(request, obj)

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not (isinstance(request.user, User) and self.has_add_permission(request)):
            raise PermissionDenied
        form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
        if form.is_valid():
            file = form.cleaned_data["file"]
            upload = upload_create(
                name=file.name, data=file.read(), options=form.options, actor=request.user
            )
            return redirect("admin:canonical_upload_change", upload.pk)
        return self._page(request, "form", title="Import a file", form=form)

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        upload = self.get_object(request, object_id)
        if upload is None:
            raise Http404
        return self._page(
            request,
            "report",
            title=upload.name,
            upload=upload,
            report=upload.report,
            rows_rejected=upload.report.get(
                "rows_rejected", len(upload.report.get("rejected", []))
            ),
            rejected=upload.report.get("rejected", [])[:REJECTIONS_SHOWN],
            progress=upload_progress(upload=upload),
        )

    def _page(self, request: HttpRequest, name: str, **context: Any) -> TemplateResponse:
        context |= self.admin_site.each_context(request)
        return TemplateResponse(request, f"admin/canonical/upload/{name}.html", context)
