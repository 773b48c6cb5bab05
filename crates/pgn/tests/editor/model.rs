//! Random edits, made both to a game and to a plain tree of vectors.

use proptest::{prelude::*, sample::Index};
use tabiya_pgn::{
    EditError, Eval, Game, Nag, Node, NodeId,
    shakmaty::{Chess, Move, Position},
};

use crate::{config, parse};

#[derive(Clone, Debug, PartialEq)]
struct Model {
    id: NodeId,
    mv: Option<Move>,
    nags: Vec<Nag>,
    before: Vec<String>,
    after: Vec<String>,
    replies: Vec<Model>,
}

impl Model {
    fn new(id: NodeId, mv: Option<Move>) -> Model {
        Model { id, mv, nags: vec![], before: vec![], after: vec![], replies: vec![] }
    }

    fn of(node: Node<'_>) -> Model {
        Model {
            nags: node.nags().collect(),
            before: node.comments_before().map(str::to_owned).collect(),
            after: node.comments().map(str::to_owned).collect(),
            replies: node.children().map(Model::of).collect(),
            ..Model::new(node.id(), node.mv())
        }
    }

    /// Each node's id, and the index of the reply to take at each step towards it.
    fn routes(&self) -> Vec<(NodeId, Vec<usize>)> {
        let mut all = vec![(self.id, Vec::new())];
        for (index, reply) in self.replies.iter().enumerate() {
            let below = reply.routes().into_iter();
            all.extend(below.map(|(id, route)| (id, [vec![index], route].concat())));
        }
        all
    }

    fn at(&mut self, route: &[usize]) -> &mut Model {
        route.iter().fold(self, |node, &index| &mut node.replies[index])
    }

    fn position(&mut self, route: &[usize]) -> Chess {
        let moves = (1..=route.len()).map(|len| self.at(&route[..len]).mv.unwrap());
        moves.fold(Chess::new(), |position, mv| position.play(mv).unwrap())
    }

    /// Moves the reply at `from` to `to`, or removes it.
    fn move_reply(&mut self, from: usize, to: Option<usize>) {
        let reply = self.replies.remove(from);
        if let Some(to) = to {
            self.replies.insert(to.min(self.replies.len()), reply);
        }
        if let Some(first) = self.replies.first_mut() {
            self.after.append(&mut first.before);
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Edit {
    Add,
    Play,
    Remove,
    Reorder,
    PromoteAll,
    AddNag,
    RemoveNag,
    AddComment,
    SetComment,
    SetBefore,
    SetScore,
    Remember,
    Undo,
}

fn edits() -> impl Strategy<Value = Vec<(Edit, Index, u8)>> {
    use Edit::*;
    let rare = [Remove, Reorder, PromoteAll, AddNag, RemoveNag, AddComment, SetComment, SetBefore];
    let edit = prop_oneof![
        10 => prop::sample::select(vec![Add, Play]),
        16 => prop::sample::select(rare.to_vec()),
        1 => prop::sample::select(vec![SetScore, Remember, Undo]),
    ];
    prop::collection::vec((edit, any::<Index>(), any::<u8>()), 0..250)
}

#[derive(Clone)]
struct Pair {
    game: Game,
    model: Model,
    /// Every id that the game has given out.
    given: Vec<NodeId>,
}

impl Pair {
    fn new() -> Pair {
        let game = parse("%Kept\n[White \"Ada\"]\n\n*");
        Pair { game, model: Model::new(NodeId::ROOT, None), given: vec![NodeId::ROOT] }
    }

    fn apply(&mut self, edit: Edit, node: Index, number: u8) -> Result<(), EditError> {
        let Pair { game, model, given } = self;
        let (id, route) = node.get(&model.routes()).clone();
        let (nag, small) = (Nag(number % 4), usize::from(number % 4));
        let text = format!("Note {}{}", number % 8, ".".repeat(usize::from(number % 2) * 40));
        match (edit, route.split_last()) {
            (Edit::Add | Edit::Play, _) => {
                let Some(&mv) = model.position(&route).legal_moves().get(small) else {
                    return Ok(());
                };
                let replies = &mut model.at(&route).replies;
                let found = replies.iter().find(|reply| reply.mv == Some(mv));
                let new = match (edit, found) {
                    (Edit::Play, Some(found)) => {
                        assert_eq!(game.play_move(id, mv)?, found.id);
                        return Ok(());
                    }
                    (Edit::Play, None) => game.play_move(id, mv)?,
                    _ => game.add_move(id, mv)?,
                };
                assert!(!given.contains(&new), "{new:?} was given out before");
                given.push(new);
                replies.push(Model::new(new, Some(mv)));
            }
            (Edit::Remove, None) => {
                game.remove(id)?;
                model.replies.clear();
            }
            (Edit::Remove, Some((&last, above))) => {
                game.remove(id)?;
                model.at(above).move_reply(last, None);
            }
            (Edit::Reorder, Some((&last, above))) => {
                game.move_variation(id, small)?;
                model.at(above).move_reply(last, Some(small));
            }
            (Edit::PromoteAll, _) => {
                game.promote_to_main_line(id)?;
                for depth in (0..route.len()).rev() {
                    model.at(&route[..depth]).move_reply(route[depth], Some(0));
                }
            }
            (Edit::AddNag, Some(_)) => {
                game.node_mut(id)?.add_nag(nag);
                let nags = &mut model.at(&route).nags;
                nags.extend((!nags.contains(&nag)).then_some(nag));
            }
            (Edit::RemoveNag, _) => {
                game.node_mut(id)?.remove_nag(nag);
                model.at(&route).nags.retain(|other| *other != nag);
            }
            (Edit::AddComment, _) => {
                game.node_mut(id)?.add_comment(&text);
                model.at(&route).after.push(text);
            }
            (Edit::SetComment, _) => {
                game.node_mut(id)?.set_comments([&text]);
                model.at(&route).after = vec![text];
            }
            (Edit::SetBefore, Some((&last, above))) => {
                game.node_mut(id)?.set_comments_before([&text]);
                model.at(&route).before = vec![text];
                model.at(above).move_reply(last, Some(last));
            }
            (Edit::SetScore, _) => {
                game.node_mut(id)?.set_eval(Eval::Centipawns(50)).set_prose(&text);
                let node = game.node(id).unwrap();
                assert_eq!(node.eval(), Some(Eval::Centipawns(50)));
                assert_eq!(node.prose().collect::<Vec<_>>(), [text]);
                model.at(&route).after = node.comments().map(str::to_owned).collect();
            }
            _ => {}
        }
        Ok(())
    }

    fn assert_agrees(&self) {
        assert_eq!(Model::of(self.game.root()), self.model);
        let routes = self.model.routes();
        for &id in &self.given {
            let route = routes.iter().find(|(other, _)| *other == id).map(|(_, route)| route);
            let expected = route.map(|route| (id, route.len(), route.iter().all(|&at| at == 0)));
            let node = self.game.node(id);
            assert_eq!(node.map(|node| (node.id(), node.ply(), node.is_main_line())), expected);
        }
    }

    fn after(edits: Vec<(Edit, Index, u8)>, check: impl Fn(&Pair)) -> Pair {
        let mut pair = Pair::new();
        let mut remembered = pair.clone();
        for (edit, node, number) in edits {
            match edit {
                Edit::Remember => remembered = pair.clone(),
                Edit::Undo => pair = remembered.clone(),
                _ => pair.apply(edit, node, number).unwrap(),
            }
            check(&pair);
        }
        pair
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn a_game_follows_the_model(edits in edits()) {
        let Pair { game, model, .. } = Pair::after(edits, Pair::assert_agrees);
        prop_assert!(game.to_string().starts_with("%Kept\n[White \"Ada\"]\n"));
        let read = parse(&game.to_string());
        prop_assert_eq!(&read, &game);
        for (id, route) in model.routes() {
            let path = game.node(id).unwrap().path().to_string().parse()?;
            let expected = route.iter().try_fold(read.root(), |node, &at| node.children().nth(at));
            prop_assert_eq!(read.node_at(&path).map(Node::id), expected.map(Node::id));
        }
    }

    #[test]
    fn merging_loses_nothing_and_doubles_nothing(ours in edits(), theirs in edits()) {
        let [ours, theirs] = [ours, theirs].map(|edits| Pair::after(edits, |_| {}));
        let mut game = ours.game.clone();
        game.merge(&ours.game)?;
        prop_assert_eq!(&game, &ours.game);
        game.merge(&theirs.game)?;
        let once = game.clone();
        game.merge(&theirs.game)?;
        prop_assert_eq!(&game, &once);

        for Pair { game: source, model, .. } in [&ours, &theirs] {
            for (id, _) in model.routes() {
                let node = source.node(id).unwrap();
                // Where a game has a move twice, the two may have become one.
                if node.path().to_string().contains('/') {
                    continue;
                }
                let merged = game.node_at(&node.path()).unwrap();
                prop_assert!(node.nags().all(|nag| merged.nags().any(|other| other == nag)));
                let nearby = merged.comments().chain(merged.children().flat_map(Node::comments_before));
                let nearby = nearby.collect::<String>();
                prop_assert!(node.prose().all(|prose| nearby.contains(&prose)));
            }
        }
    }
}
