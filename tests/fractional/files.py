from datetime import date

from canonical.importing import ImportOptions
from canonical.services.imports import bytes_import

TERMS = (
    "Asset Name,Sponsor,Asset Class,Structure,Location,City,Asset Value (Rs Cr),"
    "Leasable Area (sq ft),Min. Investment,Management Fee %,Performance Fee,Holding Period\n"
    'Namuna Plaza,Namuna Partners,Grade A Office,SM REIT,Baner,Pune,60,"50,000",₹10 lakh,0.5,'
    "15% over 8%,5 years\n"
)
ROLL = (
    "Property,Lessee,Leased Area,Monthly Rent,Escalation,Lease Start,Lock-in,Lease End,Deposit\n"
    "Namuna Plaza,Ek Systems Pvt Ltd,30000,3000000,15% every 3 years,01/04/2024,36 months,"
    "31/03/2033,1.8 Cr\n"
    "Namuna Plaza,Sunita Namunakar,10000,1000000,5%,15/01/2025,1 year,14/01/2030,\n"
    "Namuna Plaza,Vacant,10000,,,,,,\n"
)


def imported(content, *, name="file.csv", as_of=date(2026, 6, 1), **options):
    data = content if isinstance(content, bytes) else content.encode()
    given = ImportOptions(as_of=as_of, **options)
    return bytes_import(name=name, data=data, actor="test", options=given)
