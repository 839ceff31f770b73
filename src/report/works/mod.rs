//! The published works that a write-up cites.

mod citation;

pub use citation::{Venue, Work};

const ACL_2019: &str =
    "Proceedings of the 57th Annual Meeting of the Association for Computational Linguistics";
const NAACL_2019: &str = "Proceedings of the 2019 Conference of the North American Chapter of the Association for Computational Linguistics";

pub const AN: Work = Work {
    authors: &["An, J.", "Kwak, H.", "Ahn, Y.-Y."],
    year: 2018,
    title: "SemAxis: A lightweight framework to characterize domain-specific word semantics beyond sentiment",
    venue: Venue::Proceedings(
        "Proceedings of the 56th Annual Meeting of the Association for Computational Linguistics",
        "2450–2461",
    ),
    doi: "10.18653/v1/P18-1228",
};

pub const BAILEY: Work = Work {
    authors: &["Bailey, A. H.", "Williams, A.", "Cimpian, A."],
    year: 2022,
    title: "Based on billions of words on the internet, people = men",
    venue: Venue::Journal("Science Advances", 8, "13", "eabm2463"),
    doi: "10.1126/sciadv.abm2463",
};

pub const BENJAMINI: Work = Work {
    authors: &["Benjamini, Y.", "Hochberg, Y."],
    year: 1995,
    title: "Controlling the false discovery rate: A practical and powerful approach to multiple \
         testing",
    venue: Venue::Journal("Journal of the Royal Statistical Society: Series B", 57, "1", "289–300"),
    doi: "10.1111/j.2517-6161.1995.tb02031.x",
};

pub const BOLUKBASI: Work = Work {
    authors: &["Bolukbasi, T.", "Chang, K.-W.", "Zou, J.", "Saligrama, V.", "Kalai, A."],
    year: 2016,
    title: "Man is to computer programmer as woman is to homemaker? Debiasing word embeddings",
    venue: Venue::Proceedings("Advances in Neural Information Processing Systems 29", "4349–4357"),
    doi: "",
};

pub const CALISKAN: Work = Work {
    authors: &["Caliskan, A.", "Bryson, J. J.", "Narayanan, A."],
    year: 2017,
    title: "Semantics derived automatically from language corpora contain human-like biases",
    venue: Venue::Journal("Science", 356, "6334", "183–186"),
    doi: "10.1126/science.aal4230",
};

pub const CLAUSET: Work = Work {
    authors: &["Clauset, A.", "Shalizi, C. R.", "Newman, M. E. J."],
    year: 2009,
    title: "Power-law distributions in empirical data",
    venue: Venue::Journal("SIAM Review", 51, "4", "661–703"),
    doi: "10.1137/070710111",
};

pub const CONDON: Work = Work {
    authors: &["Condon, D. M.", "Coughlin, J.", "Weston, S. J."],
    year: 2022,
    title: "Personality trait descriptors: 2,818 trait descriptive adjectives characterized by \
         familiarity, frequency of use, and prior use in psycholexical research",
    venue: Venue::Journal("Journal of Open Psychology Data", 10, "1", ""),
    doi: "10.5334/jopd.57",
};

pub const DEV: Work = Work {
    authors: &["Dev, S.", "Phillips, J."],
    year: 2019,
    title: "Attenuating bias in word vectors",
    venue: Venue::Proceedings(
        "Proceedings of the 22nd International Conference on Artificial Intelligence and Statistics",
        "879–887",
    ),
    doi: "",
};

pub const ETHAYARAJH: Work = Work {
    authors: &["Ethayarajh, K.", "Duvenaud, D.", "Hirst, G."],
    year: 2019,
    title: "Understanding undesirable word embedding associations",
    venue: Venue::Proceedings(ACL_2019, "1696–1705"),
    doi: "10.18653/v1/P19-1166",
};

pub const GARCIA: Work = Work {
    authors: &["Garcia, D.", "Weber, I.", "Garimella, V. R. K."],
    year: 2014,
    title: "Gender asymmetries in reality and fiction: The Bechdel test of social media",
    venue: Venue::Proceedings(
        "Proceedings of the Eighth International AAAI Conference on Weblogs and Social Media",
        "",
    ),
    doi: "",
};

pub const GARG: Work = Work {
    authors: &["Garg, N.", "Schiebinger, L.", "Jurafsky, D.", "Zou, J."],
    year: 2018,
    title: "Word embeddings quantify 100 years of gender and ethnic stereotypes",
    venue: Venue::Journal(
        "Proceedings of the National Academy of Sciences",
        115,
        "16",
        "E3635–E3644",
    ),
    doi: "10.1073/pnas.1720347115",
};

pub const GONEN: Work = Work {
    authors: &["Gonen, H.", "Goldberg, Y."],
    year: 2019,
    title: "Lipstick on a pig: Debiasing methods cover up systematic gender biases in word embeddings but do not remove them",
    venue: Venue::Proceedings(NAACL_2019, "609–614"),
    doi: "10.18653/v1/N19-1061",
};

pub const GROSZ: Work = Work {
    authors: &["Grosz, D.", "Conde-Cespedes, P."],
    year: 2020,
    title: "Automatic detection of sexist statements commonly used at the workplace",
    venue: Venue::Proceedings(
        "Trends and Applications in Knowledge Discovery and Data Mining",
        "104–115",
    ),
    doi: "",
};

pub const HODGES: Work = Work {
    authors: &["Hodges, J. L.", "Lehmann, E. L."],
    year: 1963,
    title: "Estimates of location based on rank tests",
    venue: Venue::Journal("The Annals of Mathematical Statistics", 34, "2", "598–611"),
    doi: "10.1214/aoms/1177704172",
};

pub const HOLM: Work = Work {
    authors: &["Holm, S."],
    year: 1979,
    title: "A simple sequentially rejective multiple test procedure",
    venue: Venue::Journal("Scandinavian Journal of Statistics", 6, "2", "65–70"),
    doi: "",
};

pub const HOYLE: Work = Work {
    authors: &["Hoyle, A. M.", "Wolf-Sonkin, L.", "Wallach, H.", "Augenstein, I.", "Cotterell, R."],
    year: 2019,
    title: "Unsupervised discovery of gendered language through latent-variable modeling",
    venue: Venue::Proceedings(ACL_2019, "1706–1716"),
    doi: "",
};

pub const KIRK: Work = Work {
    authors: &["Kirk, H. R.", "Yin, W.", "Vidgen, B.", "Röttger, P."],
    year: 2023,
    title: "SemEval-2023 Task 10: Explainable detection of online sexism",
    venue: Venue::Proceedings(
        "Proceedings of the 17th International Workshop on Semantic Evaluation",
        "2193–2210",
    ),
    doi: "",
};

pub const MANZINI: Work = Work {
    authors: &["Manzini, T.", "Lim, Y. C.", "Tsvetkov, Y.", "Black, A. W."],
    year: 2019,
    title: "Black is to criminal as Caucasian is to police: Detecting and removing multiclass bias in word embeddings",
    venue: Venue::Proceedings(NAACL_2019, "615–621"),
    doi: "",
};

pub const PENNINGTON: Work = Work {
    authors: &["Pennington, J.", "Socher, R.", "Manning, C. D."],
    year: 2014,
    title: "GloVe: Global vectors for word representation",
    venue: Venue::Proceedings(
        "Proceedings of the 2014 Conference on Empirical Methods in Natural Language Processing",
        "1532–1543",
    ),
    doi: "10.3115/v1/D14-1162",
};

pub const PETRESKI: Work = Work {
    authors: &["Petreski, D.", "Hashim, I. C."],
    year: 2023,
    title: "Word embeddings are biased. But whose bias are they reflecting?",
    venue: Venue::Journal("AI & Society", 38, "", "975–982"),
    doi: "10.1007/s00146-022-01443-w",
};

pub const RAVFOGEL: Work = Work {
    authors: &["Ravfogel, S.", "Elazar, Y.", "Gonen, H.", "Twiton, M.", "Goldberg, Y."],
    year: 2020,
    title: "Null it out: Guarding protected attributes by iterative nullspace projection",
    venue: Venue::Proceedings(
        "Proceedings of the 58th Annual Meeting of the Association for Computational Linguistics",
        "7237–7256",
    ),
    doi: "10.18653/v1/2020.acl-main.647",
};

pub const SATTERTHWAITE: Work = Work {
    authors: &["Satterthwaite, F. E."],
    year: 1946,
    title: "An approximate distribution of estimates of variance components",
    venue: Venue::Journal("Biometrics Bulletin", 2, "6", "110–114"),
    doi: "10.2307/3002019",
};

pub const SCOTT: Work = Work {
    authors: &["Scott, G. G.", "Keitel, A.", "Becirspahic, M.", "Yao, B.", "Sereno, S. C."],
    year: 2019,
    title: "The Glasgow Norms: Ratings of 5,500 words on nine scales",
    venue: Venue::Journal("Behavior Research Methods", 51, "3", "1258–1270"),
    doi: "10.3758/s13428-018-1099-3",
};

pub const SHROUT: Work = Work {
    authors: &["Shrout, P. E.", "Fleiss, J. L."],
    year: 1979,
    title: "Intraclass correlations: Uses in assessing rater reliability",
    venue: Venue::Journal("Psychological Bulletin", 86, "2", "420–428"),
    doi: "10.1037/0033-2909.86.2.420",
};

pub const SWEENEY: Work = Work {
    authors: &["Sweeney, C.", "Najafian, M."],
    year: 2019,
    title: "A transparent framework for evaluating unintended demographic bias in word embeddings",
    venue: Venue::Proceedings(ACL_2019, "1662–1667"),
    doi: "10.18653/v1/P19-1162",
};

pub const WANG: Work = Work {
    authors: &[
        "Wang, L.",
        "Yang, N.",
        "Huang, X.",
        "Jiao, B.",
        "Yang, L.",
        "Jiang, D.",
        "Majumder, R.",
        "Wei, F.",
    ],
    year: 2022,
    title: "Text embeddings by weakly-supervised contrastive pre-training",
    venue: Venue::Preprint("2212.03533"),
    doi: "10.48550/arXiv.2212.03533",
};

pub const WILCOXON: Work = Work {
    authors: &["Wilcoxon, F."],
    year: 1945,
    title: "Individual comparisons by ranking methods",
    venue: Venue::Journal("Biometrics Bulletin", 1, "6", "80–83"),
    doi: "10.2307/3001968",
};

pub const WILLIAMS: Work = Work {
    authors: &["Williams, J. E.", "Best, D. L."],
    year: 1990,
    title: "Measuring sex stereotypes: A multination study",
    venue: Venue::Book("Sage"),
    doi: "",
};
