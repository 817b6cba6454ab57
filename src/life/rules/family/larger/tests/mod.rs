mod notation;
mod stepping;
