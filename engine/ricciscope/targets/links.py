"""Public pages about a gene."""

from urllib.parse import quote

_PAGES = {
    "NCBI Gene": "https://www.ncbi.nlm.nih.gov/gene/?term={}%5Bsym%5D+AND+human%5Borgn%5D",
    "GeneCards": "https://www.genecards.org/cgi-bin/carddisp.pl?gene={}",
    "DepMap": "https://depmap.org/portal/gene/{}",
    "DGIdb": "https://dgidb.org/results?searchType=gene&searchTerms={}",
}


def gene_links(gene: str) -> dict[str, str]:
    """Each site's address for a gene.

    >>> gene_links("A/B")["DepMap"]
    'https://depmap.org/portal/gene/A%2FB'
    """
    return {site: page.format(quote(gene, safe="")) for site, page in _PAGES.items()}
