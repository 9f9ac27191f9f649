//! Moves a recipe's ingredients from the player into a menu's input slots: all of them, or none.

use packwright_content::{BookLayout, Generation, Menu, ModValue, Resource, Stack};
use packwright_inventory::{extract, totals};
use packwright_menus::Inventory;

use crate::{
    Cell, Unplaced,
    choice::{Demand, choose},
};

/// An open menu, as it is before a click.
pub struct Worktop<'a> {
    pub generation: &'a Generation,
    pub menu: &'a Menu,
    pub layout: &'a BookLayout,
    pub inventory: &'a Inventory,
    /// All of the menu's.
    pub slots: &'a [Stack],
}

/// What the player and the layout's input slots are to hold.
#[derive(Debug)]
pub struct Placed {
    inventory: Inventory,
    inputs: Vec<(usize, Stack)>,
}

impl Placed {
    /// Nothing may have changed since the plan was made.
    pub fn commit(self, inventory: &mut Inventory, slots: &mut [Stack]) {
        *inventory = self.inventory;
        self.inputs.into_iter().for_each(|(slot, stack)| slots[slot] = stack);
    }
}

impl Cell {
    fn amount_for(&self, runs: u64) -> u64 {
        if self.is_kept { self.amount } else { self.amount.saturating_mul(runs) }
    }
}

impl Worktop<'_> {
    /// Plans for one run more than the slots hold, or for as many as can be. `passes` answers the cells' tests.
    pub fn plan(
        &self,
        cells: &[Cell],
        is_maximum: bool,
        mut passes: impl FnMut(&ModValue, Resource) -> bool,
    ) -> Result<Placed, Unplaced> {
        let laid: Vec<Stack> = self.layout.inputs.iter().map(|slot| self.slots[*slot]).collect();
        let mut stock = totals(laid.iter().chain(&self.inventory.slots).copied()).into_vec();
        // What is already laid out stays, and a plain item goes before a worn or a special one.
        stock.sort_by_key(|it| (laid.iter().all(|own| own.resource != it.resource), it.resource.wear > 0));
        let amounts: Vec<u64> = stock.iter().map(|it| it.amount).collect();
        let mut accepts =
            |cell: &Cell, it| cell.ingredient.accepts(it) && cell.test.as_ref().is_none_or(|test| passes(test, it));
        let accepted: Vec<Vec<usize>> = cells
            .iter()
            .map(|cell| (0..stock.len()).filter(|it| accepts(cell, stock[*it].resource)).collect())
            .collect();

        let limit =
            |cell: &Cell, kind: usize| self.menu.container_of(cell.slot).limit(stock[kind].resource, self.generation);
        let is_there = |cell: &Cell, kind: usize| self.slots[cell.slot].resource == stock[kind].resource;
        let choose_for = |runs: u64, keeps_kinds: bool| {
            let demand = |(cell, kinds): (&Cell, &Vec<usize>)| {
                let amount = cell.amount_for(runs);
                let suits = |kind: &usize| amount <= limit(cell, *kind) && (!keeps_kinds || is_there(cell, *kind));
                Demand { amount, kinds: kinds.iter().copied().filter(suits).collect() }
            };
            choose(&cells.iter().zip(&accepted).map(demand).collect::<Vec<_>>(), &amounts)
        };
        let is_laid_out = laid.iter().filter(|it| !it.is_empty()).count() == cells.len()
            && cells.iter().zip(&accepted).all(|(cell, kinds)| {
                self.slots[cell.slot].amount >= cell.amount && kinds.iter().any(|kind| is_there(cell, *kind))
            });
        let used_up = || cells.iter().filter(|cell| !cell.is_kept);
        let present =
            used_up().map(|it| self.slots[it.slot].amount / it.amount).min().unwrap_or(1) * u64::from(is_laid_out);

        let mut runs = present + 1;
        if is_maximum {
            let mut most = used_up().map(|cell| amounts.iter().max().unwrap_or(&0) / cell.amount).min().unwrap_or(1);
            while runs < most {
                let middle = runs + (most - runs).div_ceil(2);
                (runs, most) = if choose_for(middle, false).is_some() { (middle, most) } else { (runs, middle - 1) };
            }
        }
        match choose_for(runs, true).or_else(|| choose_for(runs, false)) {
            Some(kinds) => {
                let wanted = |(cell, kind): (&Cell, usize)| (cell.slot, stock[kind].with_amount(cell.amount_for(runs)));
                self.gather(laid, &cells.iter().zip(kinds).map(wanted).collect::<Vec<_>>())
            }
            None if is_laid_out => Ok(Placed { inventory: self.inventory.clone(), inputs: Vec::new() }),
            None => Err(Unplaced::MissingIngredients),
        }
    }

    /// Takes each wanted stack from what is laid out and then from the player, who gets back all else that was there.
    fn gather(&self, mut laid: Vec<Stack>, wanted: &[(usize, Stack)]) -> Result<Placed, Unplaced> {
        let mut inventory = self.inventory.clone();
        for (_, stack) in wanted {
            let rest = stack.less(extract(&mut laid, *stack).amount);
            if extract(&mut inventory.slots, rest) != rest {
                return Err(Unplaced::MissingIngredients);
            }
        }
        if !laid.into_iter().all(|stack| inventory.receive(stack, self.generation).is_empty()) {
            return Err(Unplaced::NoRoom);
        }
        let emptied = self.layout.inputs.iter().map(|slot| (*slot, Stack::EMPTY));
        Ok(Placed { inventory, inputs: emptied.chain(wanted.iter().copied()).collect() })
    }
}
