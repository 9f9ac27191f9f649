mod blocks;
mod corpus;
mod faults;
mod fixture;
mod items;
mod recipes;
mod sources;
