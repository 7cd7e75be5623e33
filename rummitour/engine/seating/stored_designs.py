"""Schedules for tables of four in which nobody meets twice, found by computer search.

Each line is a round, each word is a table and each character is a player.
"""

from string import ascii_lowercase, ascii_uppercase, digits

from rummitour.engine.seating.field import Tables

_PLAYERS = digits + ascii_uppercase + ascii_lowercase

_SCHEDULES = {
    24: """
        015B 2AEN 3GIJ 49FM 6DKL 78CH
        023D 18FL 4CGN 5EIK 6BHM 79AJ
        046A 19KN 2FHI 38EM 5CJL 7BDG
        07EL 126C 3BFN 4HJK 5AGM 89DI
        08JN 1EGH 27KM 3569 4BIL ACDF
        0CIM 1347 29GL 5DHN 6EFJ 8ABK
        0FGK 1DJM 2458 3AHL 67IN 9BCE
    """,
    28: """
        014G 2BLQ 38DO 5IJM 6AHK 79PR CEFN
        023F 1ANP 4IKL 57CQ 6BOR 89GJ DEHM
        05AL 167D 2JOP 3EGQ 4FMR 8HIN 9BCK
        068C 1IOQ 249N 3HLR 5DFP 7GKM ABEJ
        07HJ 19EL 2DKR 3CIP 458B 6MNQ AFGO
        09MO 125H 3JKN 46EP 7BFI 8AQR CDGL
        0BDN 1CJR 26GI 347A 5EKO 8LMP 9FHQ
        0EIR 18FK 2ACM 3569 4DJQ 7LNO BGHP
        0KPQ 13BM 278E 4CHO 5GNR 6FJL 9ADI
    """,
    32: """
        01IJ 23GH 45MN 67KL 8EPV 9FOU ACRT BDQS
        0246 1357 89CD ABEF GKQU HLRV IMOS JNPT
        03DE 12CF 479A 568B GJLM HIKN OPQR STUV
        05PS 14OT 27RU 36QV 8ALN 9BKM CEHJ DFGI
        08KO 19LP 2AMQ 3BNR 4CGS 5DHT 6EIU 7FJV
        09HQ 18GR 2BJO 3AIP 4DLU 5CKV 6FNS 7EMT
        0AGV 1BHU 28IT 39JS 4EKR 5FLQ 6CMP 7DNO
        0BLT 1AKS 29NV 38MU 4FHP 5EGO 6DJR 7CIQ
        0CNU 1DMV 2ELS 3FKT 48JQ 59IR 6AHO 7BGP
        0FMR 1ENQ 2DKP 3CLO 4BIV 5AJU 69GT 78HS
    """,
    36: """
        01DG 25MN 379H 4LUZ 6PTV 8FWX AJQY BCOR EIKS
        027L 1JPX 3CUY 45HK 69QR 8ENZ AMOT BDIW FGSV
        03VW 157F 2JSZ 4NRT 6DUX 8HOY 9ABE CGIQ KLMP
        046E 1IRZ 2AUV 3MQS 5CTX 7GNY 89DL BFHP JKOW
        059J 1LSY 23FI 47OP 6CWZ 8MRV AHNX BGKU DEQT
        08ST 1OQV 249C 3LRX 5EWY 67BJ AGPZ DFKN HIMU
        0ACF 14MW 268G 3KTZ 5OSU 7EVX 9IPY BLNQ DHJR
        0HQZ 19TU 2PRW 35AD 4BSX 6FMY 78CK EGLO IJNV
        0IOX 16AK 2BTY 34GJ 58PQ 7DMZ 9NSW CHLV EFRU
        0KRY 12EH 36NO 48AI 5BVZ 7QUW 9GMX CDPS FJLT
        0NPU 138B 2KQX 4DVY 56IL 7ARS 9FOZ CEJM GHTW
    """,
    40: """
        01GO 2CJL 3BQR 4AIM 59Ua 68Sc 7KXd DETb FPWY HNVZ
        02WZ 1ERd 3CUb 4BGP 5AXY 69DF 78IN HOTc JMQS KLVa
        03KM 12HP 4CRS 5BJN 6AVb 79QT 8LYd DGXZ EFUc IOWa
        04Vc 13Xa 2FSd 5CDH 6BYZ 7AEG 89JO IPQU KNRT LMWb
        05ST 14LN 23DI 6CKO 7BWc 8ARU 9MZd EHYa FGQV JPXb
        06EI 15QW 24Yb 3GTd 7CZa 8BFH 9AKP DJRV LOSU MNXc
        07LP 16TU 25MO 34EJ 8CQX 9BSV ANad DKYc FIZb GHRW
        08ab 17FJ 26RX 35Zc 4HUd 9CGI ABDL EKSW MPTV NOQY
        09RY 18DM 27UV 36NP 45FK ACTW BObd ELQZ GJac HISX
        0AHJ 19bc 28GK 37SY 46Qa 5IVd BCEM DNUW FLTX OPRZ
        0BUX 1ASZ 29EN 38VW 47DO 56GL CPcd FMRa HKQb IJTY
        0CFN 1BIK 2AQc 39HL 48TZ 57Rb 6JWd DPSa EOVX GMUY
        0DQd 1CVY 2BTa 3AFO 49WX 58EP 67HM GNSb ILRc JKUZ
    """,
}


def stored_design(players: int) -> list[Tables]:
    """Return the stored schedule for this many players, or no rounds if there is none."""
    return parse(_SCHEDULES.get(players, ""))


def parse(schedule: str) -> list[Tables]:
    return [
        [[_PLAYERS.index(player) for player in table] for table in line.split()]
        for line in schedule.strip().splitlines()
    ]
