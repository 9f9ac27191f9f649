mod catalog;
mod dump;
mod fixture;
mod fixtures;
mod generation;
mod limits;
mod mutations;
mod schemas;
