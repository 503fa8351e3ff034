mod crashes;
mod forms;
