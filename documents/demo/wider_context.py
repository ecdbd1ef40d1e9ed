"""Fictional GRs and mentions for the demo's places and projects."""

from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from canonical.importing import ImportOptions
from canonical.models import Source, SourceFile
from canonical.services.fiction import csv_of, fiction_import
from canonical.services.sources import raw_files_discard
from documents.models.resolutions import Resolution
from documents.services.library import documents_remove
from documents.services.resolutions import documents_unclaimed

GR_SOURCE = "Fictional Government Resolutions (demo)"
MENTION_SOURCE = "Fictional residents' posts (demo)"


class Fiction(NamedTuple):
    days_ago: int
    title: str
    title_mr: str
    decision: str
    decision_mr: str


GRS = (
    Fiction(
        12,
        "Approval for extending the Kalpanagar metro line to Rupakwadi",
        "कल्पनानगर मेट्रो मार्गाचा रूपकवाडी पर्यंत विस्तार करण्यास मान्यता देण्याबाबत",
        "Approval is hereby given to extend the Kalpanagar metro line by 4.2 km to Rupakwadi.",
        "कल्पनानगर मेट्रो मार्गाचा रूपकवाडी पर्यंत ४.२ कि.मी. विस्तार करण्यास मान्यता देण्यात येत आहे.",
    ),
    Fiction(
        26,
        "Stay on new building permissions inside the flood line at Kathagaon",
        "कथागाव येथील पूररेषेतील नवीन बांधकाम परवानग्यांना स्थगिती देण्याबाबत",
        "New building permissions inside the flood line at Kathagaon are hereby stayed.",
        "कथागाव येथील पूररेषेतील नवीन बांधकाम परवानग्यांना पुढील आदेशापर्यंत स्थगिती देण्यात येत आहे.",
    ),
    Fiction(
        40,
        "Release of the stamp duty surcharge collected to Kalpanagar Municipal Corporation",
        "मुद्रांक शुल्क अधिभाराची रक्कम कल्पनानगर महानगरपालिकेस वितरीत करण्याबाबत",
        "The surcharge collected in Rupakwadi and Chitravadi is released to the corporation.",
        "रूपकवाडी व चित्रवाडी येथे जमा झालेली अधिभाराची रक्कम महानगरपालिकेस वितरीत करण्यात येत आहे.",
    ),
    Fiction(
        58,
        "Administrative approval for a water supply project in Kalpanagar",
        "कल्पनानगर शहरातील पाणीपुरवठा प्रकल्पास प्रशासकीय मान्यता देण्याबाबत",
        "A water supply project for Chitravadi and Rupakwadi, of Rs. 86 crore, is approved.",
        "चित्रवाडी व रूपकवाडी या भागांसाठी रु. ८६ कोटी किमतीच्या पाणीपुरवठा प्रकल्पास मान्यता देण्यात येत आहे.",
    ),
    Fiction(
        150,
        "Revision of the development plan for Chitravadi",
        "चित्रवाडी भागाचा विकास आराखडा सुधारित करण्याबाबत",
        "The planning authority shall invite objections to the revised plan for Chitravadi.",
        "चित्रवाडी भागाच्या सुधारित विकास आराखड्यावर नियोजन प्राधिकरणाने हरकती व सूचना मागवाव्यात.",
    ),
    Fiction(
        230,
        "Cancellation of the Kathagaon flyover project",
        "कथागाव येथील उड्डाणपूल प्रकल्प रद्द करण्याबाबत",
        "The approval given to the flyover project at Kathagaon is hereby cancelled.",
        "कथागाव येथील उड्डाणपूल प्रकल्पास यापूर्वी दिलेली प्रशासकीय मान्यता रद्द करण्यात येत आहे.",
    ),
)
POSTS = {
    "P00000000001": (
        "Possession has been delayed again, so we are paying rent and EMI together.",
        "The sample flat has excellent finishing, but the date was pushed by months.",
        "ताबा मिळायला उशीर होतो आहे, पण बांधकामाचा दर्जा चांगला आहे.",
        "Site pe kaam slow hai, possession late hoga lagta hai.",
        "The clubhouse and the garden already look lovely.",
        "Sales team is polite and sends regular updates.",
        "Solid construction. I saw no cracks on my floor.",
    ),
    "P00000000002": (
        "Work is on schedule and the site office is helpful.",
        "Good tiles and fittings for the price.",
        "बांधकाम दर्जेदार आहे आणि सुविधा उत्तम आहेत.",
        "Rate thoda zyada hai, lekin quality badhiya hai.",
        "Parking is cramped for bigger cars.",
        "The third slab was cast ahead of schedule.",
    ),
    "P00000000003": (
        "Construction has stopped and nobody answers the phone.",
        "काम दोन वर्षांपासून रखडले आहे.",
        "Possession ka intezaar karte karte thak gaye.",
        "The basement flooded twice this monsoon.",
        "Walls already have seepage, and we have not even moved in.",
        "The price was reasonable when we booked.",
    ),
    "Rupakwadi": (
        "Traffic jams at the main junction every evening.",
        "Water supply is regular here, with no tankers this summer.",
        "सकाळी वाहतूक कोंडीचा खूप त्रास होतो.",
        "Area safe hai, raat ko bhi koi dikkat nahi.",
        "Rents have shot up since the metro was announced.",
        "Plenty of water, though the traffic is heavy.",
        "Feels safe for children and elders.",
    ),
    "Chitravadi": (
        "We depend on tankers from March to June.",
        "Quiet lanes and a lot of greenery.",
        "पाणी दिवसाआड येते.",
        "Ghar saste hain par paani ki dikkat hai.",
        "Hardly any power cuts in two years.",
        "Affordable flats and good bus connectivity.",
    ),
    "Kathagaon": (
        "The lanes near the river were knee deep in water again.",
        "पावसाळ्यात रस्त्यावर पाणी साचते.",
        "Waterlogging at the underpass after one hour of rain.",
        "Flats are cheaper here than anywhere else in town.",
        "Roz shaam ko bijli jaati hai.",
        "Terrible traffic at the railway crossing.",
    ),
}
OUTLETS = ("Kalpanagar Residents' Forum (fictional)", "Namuna Reviews (fictional)")


def load() -> None:
    """Dates follow today, so an earlier load is replaced."""
    remove()
    today = timezone.localdate()
    listing = []
    for number, fiction in enumerate(GRS, 1):
        code, day = f"19990101{number:08}99", today - timedelta(fiction.days_ago)
        title = f"{fiction.title} (fictional)"
        listing.append(
            {"code": code, "department": "Urban Development", "date": day, "title": title}
        )
        for language, text in _texts(fiction, number, day).items():
            _import(f"{code}.pdf.{language}.txt", text, GR_SOURCE)
    _import("demo-grs.csv", csv_of(listing), GR_SOURCE)
    posts = [
        {
            "date": today - timedelta(3 + 11 * age + shift),
            "source": OUTLETS[age % 2],
            "about": about,
            "text": text,
        }
        for shift, (about, texts) in enumerate(POSTS.items())
        for age, text in enumerate(texts)
    ]
    _import("demo-posts.csv", csv_of(posts), MENTION_SOURCE)


def remove() -> None:
    Resolution.objects.filter(is_demo=True).delete()
    documents_remove(documents=documents_unclaimed().filter(is_demo=True))
    sources = Source.objects.filter(name__in=[GR_SOURCE, MENTION_SOURCE], is_demo=True)
    raw = list(SourceFile.objects.filter(source__in=sources).values_list("raw", flat=True))
    sources.delete()
    transaction.on_commit(partial(raw_files_discard, names=raw))


def _texts(fiction: Fiction, number: int, day: date) -> dict[str, str]:
    return {
        "mr": (
            f"# Page 1\n{fiction.title_mr} (काल्पनिक नमुना)\nमहाराष्ट्र शासन\nनगर विकास विभाग\n"
            f"शासन निर्णय क्रमांक: नमुना/{number}\nदिनांक: {day:%d.%m.%Y}\n"
            "प्रस्तावना:\nहा काल्पनिक नमुना असून शासनाने असा कोणताही निर्णय घेतलेला नाही.\n"
            f"शासन निर्णय:\n{fiction.decision_mr}\n"
        ),
        "en": (
            f"# Page 1\n{fiction.title} (fictional)\nGovernment of Maharashtra\n"
            f"Urban Development Department\nGovernment Resolution No. DEMO/{number}\n"
            f"Date: {day:%d.%m.%Y}\nPreamble:\nThis is a fictional sample. No such GR was issued.\n"
            f"Government Resolution:\n{fiction.decision}\n"
        ),
    }


def _import(name: str, text: str, source: str) -> None:
    fiction_import(name=name, text=text, options=ImportOptions(demo=True, source=source))
