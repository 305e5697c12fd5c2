use super::*;
use tempfile::TempDir;

const ANN: &str = "0123456789abcdef0123456789abcdef";
const BEN: &str = "ffffffffffffffffffffffffffffffff";

fn fresh() -> (Database, TempDir) {
    let folder = TempDir::new().unwrap();
    (Database::open(&folder.path().join("db")).unwrap(), folder)
}

fn finished(id: &str, token: &str, name: &str, [score, kills, victories]: [u32; 3]) -> Change {
    let figures = Figures { score, kills, rounds: victories + 1, victories };
    Change::finished(id.into(), Owner::of(token).unwrap(), name.into(), figures)
}

/// Each of the four rankings, as names with the figure that they are ranked by.
fn tables(database: &Database) -> Vec<Vec<String>> {
    let answer: Value = serde_json::from_str(&database.rankings().unwrap()).unwrap();
    let table = |ranking: &Value| {
        let by = ranking["by"].as_str().unwrap();
        let row = |row: &Value| format!("{} {}", row["name"].as_str().unwrap(), row["figures"][by]);
        ranking["entries"].as_array().unwrap().iter().map(row).collect()
    };
    answer["rankings"].as_array().unwrap().iter().map(table).collect()
}

/// A file that these statements have made.
fn file_of(statements: &str) -> (std::path::PathBuf, TempDir) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("db");
    Connection::open(&path).unwrap().execute_batch(statements).unwrap();
    (path, folder)
}

#[test]
fn ties_go_by_the_other_figure_and_totals_by_the_token() {
    let (mut database, _folder) = fresh();
    let runs = [
        finished("a", ANN, "ANN", [500, 1, 0]),
        finished("b", BEN, "BEN", [500, 3, 1]),
        finished("c", ANN, "ANNA", [900, 3, 0]),
    ];
    database.apply(&runs).unwrap();
    assert_eq!(
        tables(&database),
        [
            &["ANNA 900", "BEN 500", "ANN 500"][..],
            &["ANNA 3", "BEN 3", "ANN 1"],
            &["ANNA 1400", "BEN 500"],
            &["BEN 1", "ANNA 0"],
        ]
    );
}

#[test]
fn a_run_that_is_written_again_counts_once() {
    let (mut database, _folder) = fresh();
    for _ in 0..2 {
        database.apply(&[finished("a", ANN, "ANN", [500, 2, 1])]).unwrap();
    }
    assert_eq!(tables(&database), [["ANN 500"], ["ANN 2"], ["ANN 500"], ["ANN 1"]]);
}

#[test]
fn totals_survive_outside_the_top_hundred() {
    let (mut database, _folder) = fresh();
    let rival = |n: u32| finished(&n.to_string(), &format!("{n:032x}"), "RIVAL", [100, 0, 0]);
    database.apply(&Vec::from_iter((0..PLACES).map(rival))).unwrap();
    database.apply(&[finished("a", ANN, "ANN", [60, 0, 0])]).unwrap();
    assert!(tables(&database)[2].iter().all(|row| row == "RIVAL 100"));

    database.apply(&[finished("b", ANN, "ANN", [60, 0, 0])]).unwrap();
    let totals = &tables(&database)[2];
    assert_eq!((totals.len(), &*totals[0]), (100, "ANN 120"));
}

#[test]
fn a_name_is_only_text() {
    let (mut database, _folder) = fresh();
    let name = "');DROP TABLE runs;--";
    let rename =
        Change::Rename { id: "a".into(), owner: Owner::of(ANN).unwrap(), name: name.into() };
    database.apply(&[finished("a", ANN, "ANN", [5, 5, 5]), rename]).unwrap();
    assert_eq!(tables(&database).concat(), vec![format!("{name} 5"); 4]);
}

#[test]
fn format_1_opens_whole_and_its_tokens_keep_their_totals() {
    let (path, _folder) = file_of(include_str!("../../../tests/fixtures/database-v1.sql"));
    let mut database = Database::open(&path).unwrap();
    assert_eq!(tables(&database)[0], ["へび 9000", "ANN 1200", "ANN 300"]);
    database.apply(&[finished("new", ANN, "ANN", [100, 0, 0])]).unwrap();
    assert_eq!(tables(&database)[2], ["へび 9000", "ANN 1600"]);
}

#[test]
fn a_newer_or_foreign_file_is_refused_and_left_alone() {
    let newer = format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 2");
    for (statements, cause) in
        [(&*newer, "later Jogcade"), ("CREATE TABLE t (a)", "another program")]
    {
        let (path, _folder) = file_of(statements);
        let before = std::fs::read(&path).unwrap();
        assert!(Database::open(&path).err().unwrap().to_string().contains(cause));
        assert_eq!(std::fs::read(&path).unwrap(), before);
    }
}
