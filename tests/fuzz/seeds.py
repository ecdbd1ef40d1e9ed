"""Well-formed input for each parser to start from. All of it is fictional."""

import gzip
import io
import json
import zipfile
from pathlib import Path

from openpyxl import Workbook

from proppie.backup.archive import archive_written

ROOT = Path(__file__).parents[2]

QUESTIONS = (
    "Is a 2 BHK of 650 sq ft in Rupakwadi at Rs. 85.5 lakh fair? I earn 1,20,000 a month.",
    "EMI on a 1.2 cr loan at 8.5% for 20 years, with 20 percent down, ready by March 2028",
    "Compare Kalpit Greens (P00000000001) and Mrugjal Towers between 60-80L; the second one?",
    "साडेतीन कोटी, सव्वा लाख आणि ७५० चौ. फूट: पुण्यात मुद्रांक शुल्क किती?",
    "dedh crore ka flat, two and a half lakh rent, 5k per sqft, 18 months late since 2021",
)
CELLS = (
    *("₹1,20,000.50", "(1.2e5)", "85 lakh", "1.234,5", "७५० चौ.मी.", "2 acres", "yes", "449 001"),
    *("31/12/2025", "2025-01-02T10:00:00+05:30", "Q3 FY2024-25", "Mar-24", "45292", "2 जून 2025"),
    *("P00000000001", "18.52, 73.85", "18°31'N 73°51'E", "S. No. 12/3A", "5 years 6 months", "9%"),
    *("Lapsed", "Pune", "Residential"),
)
HEADERS = ("Project Name|RERA No.|Area (sq m)|Price (Rs lakh)|extendedCompletionDate|जिल्हा",)
DESCRIPTIONS = (
    "Flat No. 402, 4th floor, Wing B, Kalpit Greens, S. No. 12/3, carpet area 65.03 sq. mtrs "
    "(700 sq ft) with balcony 5 sq m and 1 parking, sold by Shri Abc Xyz, PAN ABCPE1234F",
    "सदनिका नं: 402, माळा नं: चौथा मजला, इमारतीचे नाव: कल्पित ग्रीन्स, क्षेत्र 65.03 चौ.मी. कारपेट, "
    "गट नं. 12, 0 हे. 20 आर ((Survey Number : 12 ;))",
)
INDEX_TWO = (
    "सूची क्र.2\nदुय्यम निबंधक : सह दु.नि. कल्पनगर 5\nदस्त क्रमांक : 7/2025\nगावाचे नाव : रूपकवाडी\n"
    "(1)विलेखाचा प्रकार करारनामा\n(2)मोबदला 7000000\n(3) बाजारभाव 6500000\n"
    f"(4) भू-मापन,पोटहिस्सा व घरक्रमांक {DESCRIPTIONS[1]}\n(5) क्षेत्रफळ 65.03 चौ.मीटर\n"
    "(7) दस्तऐवज करुन देणा-या पक्षकाराचे नाव 1): नाव:-अबक कखग वय:-40; पत्ता:-रूपकवाडी\n"
    "(9) दस्तऐवज करुन दिल्याचा दिनांक 02/01/2025\n(10)दस्त नोंदणी केल्याचा दिनांक 02/01/2025\n"
    "(11)अनुक्रमांक,खंड व पृष्ठ 7/2025\n(12)बाजारभावाप्रमाणे मुद्रांक शुल्क 490000\n",
)
SATBARA = (
    "गाव नमुना सात (अधिकार अभिलेख पत्रक)\nगाव : रूपकवाडी तालुका : कल्पनगर जिल्हा : कल्पनगर\n"
    "भूमापन क्रमांक व उपविभाग : 12/3\nभू-धारणा पध्दती : भोगवटादार वर्ग -1\nएकूण क्षेत्र 1.20.00\n"
    "इतर अधिकार\nबोजा : नमुना बँक रु. 5,00,000 (1234)\n"
)
DOCUMENTS = (
    *(path.read_text("utf-8") for path in sorted((ROOT / "documents/demo/texts").glob("*.txt"))),
    SATBARA,
    "--- Page 1 ---\nORDER No. 12/2024\nDate: 5th March, 2024\nSubject: Extension of validity.\n"
    "Mr. Abc Xyz ... Complainant\nVersus\nM/s Namuna Builders ... Respondent\n--- Page 2 ---\n"
    "1. Definitions.— (a) “Carpet area” means the floor. Circular No. 3/2021 is superseded.\n",
)
RESOLUTIONS = (
    "Revising the floor space index near the Kalpanagar Metro\nGovernment of Maharashtra\n"
    "Urban Development Department\nGovernment Resolution No. TPS-1824/CR-1/UD-13\n"
    "Mantralaya, Mumbai 400032\nDate: 5 March, 2024\nRead: 1) Letter of 2.1.2023\nPreamble:\n"
    "The matter was under consideration.\fGovernment Resolution:\nApproval is given to Rs. 12 "
    "crore for the ring road.\n2. Its code is 202403051200000025.\nBy order and in the name of the "
    "Governor of Maharashtra,\nCopy to:\n1. The Collector",
    "मुद्रांक शुल्क माफीबाबत\nमहाराष्ट्र शासन\nमहसूल व वन विभाग\nशासन निर्णय क्रमांकः मुद्रांक-२०२४/प्र.क्र.१\n"
    "दिनांक: ५ मार्च, २०२४\nवाचा:\nप्रस्तावना:\nबाब विचाराधीन होती.\nशासन निर्णय:\nमान्यता देण्यात येत आहे.",
)
PAPERS = (
    "COST SHEET\nProject: Kalpit Greens, RERA P00000000001\nCarpet area: 650 sq ft\n"
    "Agreement value | Rs. 80,00,000\nStamp duty @ 7% | 5,60,000\nGST 5% 4,00,000\nParking\n"
    "Club house\nLegal\nAmount\n3,00,000\n1.5 lakh\n25,000/-\nTotal 94,35,000\n",
    "AGREEMENT FOR SALE\nThe Promoter shall give possession on or before 31st December 2027. The "
    "Allottee has paid Rs. 12,00,000 (Rupees twelve lakh only) as advance, not exceeding 10%. The "
    "Promoter may forfeit 20% of the consideration, and charge interest at 18% per annum.",
)
PERSONAL = (
    "PAN ABCPE1234F, Aadhaar 2345 6789 0124, +91 98765-43210, abc.xyz@example.com, abc@okbank",
    "a/c no. 001234567890 IFSC ABCD0123456, card 4111 1111 1111 1111, मोबाईल ९८७६५ ४३२१०",
)
DRAFTS = (
    "Kalpit Greens is due on {f1}, as of {f1.as_of}. It costs about ₹85 lakh, 12% more than {f2}.",
    "**You should buy** it: prices will rise by 5–8% in 2027.\n\n- “Quoted words” [1](http://x.in)",
    "Mr. A. B. Xyz of Namuna Pvt. Ltd. has 3 of 10 late. {s1} चा ताबा ३० जून २०२८ रोजी आहे.",
)
TABLES = (
    'sep=;\nRERA No;Project Name;Promoter;District;Proposed Completion Date\nP00000000001;"Kalpit '
    '""Greens""";Namuna Builders;Pune;31/12/2027\nTotal;;;;\n',
    "Doc No,Doc Name,SRO,Date,Consideration,Market Value,Village,Area,Description\n"
    f'7,Sale,Haveli 2,2025-01-02,7000000,6500000,Rupakwadi,700 sq ft,"{DESCRIPTIONS[0]}"\n',
    "locality\tcity\tprice\tarea (sqft)\tbhk\tdate\nRupakwadi\tPune\t85 L\t650\t2\t2025-01-02\n",
    "date,text,url,author\n2025-01-02,Kalpit Greens is late but well built,http://x.in/1,abc\n",
    "file,title,url\na.pdf,An order,http://x.in/a.pdf\n",
)
ASSETS = (
    "Asset,Unit,Tenant,Area (sq ft),Monthly Rent,Lease Start,Lease End,Escalation,Lock-in\n"
    "rupak,101,Namuna Ltd,5000,4.5 lakh,2024-04-01,2029-03-31,15% every 3 years,36 months\n",
    "Asset,Name,Use,Sponsor,Purchase Price,Leasable Area,Minimum Ticket,Management Fee\n"
    "rupak,Rupak House,office,Namuna Capital,42 crore,30000 sq ft,10 lakh,1%\n",
)
JSON = (
    '{"data": [{"rera_no": "P00000000001", "project": {"name": "Kalpit", "units": [1, 2.5]}}]}',
    '{"rera_no": "P00000000001", "name": null}\n{"rera_no": "P00000000002", "name": "\\u0915"}\n',
    '{"text": "It has 3 flats.", "facts": [{"subject": "A", "attribute": "units", "value": 3}]}',
    '[["locality", "price"], ["Rupakwadi", 1e7]]',
)
PAGES = (
    '<html><table><tr><th rowspan="2">RERA No<th colspan="2">Project Name<tr><td>P00000000001'
    "<td>Kalpit &amp; Co<td><table><tr><td>1</table></table></html>",
    '<html><div><div class="x_title"><h2>Project</h2></div><div><label>Project Name</label></div>'
    '<div>Kalpit</div></div><div><div class="x_title"><h2>Building Details</h2></div><table><tr>'
    "<th>Name<th>Number of Floors<tr><td>A<td>7<tr><td><table><tr><th>Carpet Area (in Sqmts)<tr>"
    '<td>60</table></table></div><div><div class="x_title"><h2>Development Work</h2></div><table>'
    "<tr><th>Name<th>Available<th>Percent<tr><td>Lift<td>YES<td>40</table></div></html>",
)
FEEDS = (
    '<?xml version="1.0"?><rss version="2.0"><channel><title>News</title><item><title>Late</title>'
    "<pubDate>Thu, 02 Jan 2025 10:00:00 +0530</pubDate><link>http://x.in/1</link><description>"
    "&lt;p&gt;Not good &#2325;&lt;/p&gt;</description></item></channel></rss>",
    '<feed xmlns="http://www.w3.org/2005/Atom"><entry><updated>2025-01-02T10:00:00Z</updated>'
    '<content type="html"><![CDATA[<b>Fine</b>]]></content></entry></feed>',
)
OPTIONS = (
    'source = "Namuna"\nas_of = 2025-01-02\n["*.csv"]\nkind = "listings"\ndate-order = "dmy"\n'
    'as-of = "Mar 2024"\nset = {city = "Pune", bhk = 2}\nmap = {Title = "name"}\n',
)
CURSORS = ("WyIyMDI1LTAxLTAyIiwgN10", "W251bGwsIDdd")

_MESSAGES = [
    {"id": "a", "from": "910000000001", "timestamp": "1735800000", "type": kind, kind: content}
    for kind, content in {
        "text": {"body": "Hello"},
        "interactive": {"type": "button_reply", "button_reply": {"id": "1"}},
        "document": {"id": "7", "mime_type": "text/csv; x", "filename": "a.csv"},
    }.items()
]
_VALUE = {
    "metadata": {"phone_number_id": "1"},
    "messages": _MESSAGES,
    "statuses": [{"status": "failed", "errors": [{"code": 131047}]}],
}
DELIVERIES = (json.dumps({"entry": [{"changes": [{"field": "messages", "value": _VALUE}]}]}),)


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return packed.getvalue()


def workbook_members():
    book = Workbook()
    for row in (["Parking", "Legal", "Total"], [300000, 25000.5, True]):
        book.active.append(row)
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as archive:
        names = (name for name in archive.namelist() if not name.startswith("docProps"))
        return {name: archive.read(name) for name in names if "theme" not in name}


def _tar():
    keys = dict.fromkeys(("secret", "audit", "encryption"), ("k",))
    manifest = {"format": 1, "version": "0", "made_at": "2025-01-02T10:00:00Z", "keys": keys}
    with archive_written(saved := io.BytesIO(), "") as add:
        add("manifest.json", json.dumps(manifest | {"migrations": [], "columns": {}}).encode())
        add("tables/a/0", b"1\tb\n")
    return gzip.decompress(saved.getvalue())[:4096]


ENCODED = tuple(
    "नाव,Price\nKalpit – é,1\n".encode(name, "replace")
    for name in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")
)
ARCHIVES = (gzip.compress(ENCODED[0], mtime=0), zipped({"a.csv": ENCODED[0]}))
WORKBOOKS = (zipped(workbook_members()),)
TARS = (_tar(),)
