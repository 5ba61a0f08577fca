create table stall (id bigint primary key, name varchar(40));
create table sale (id bigint primary key, stall bigint);
