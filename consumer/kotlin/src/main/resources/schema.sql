create table note (id bigint primary key, text varchar(100));
create table memo (id bigint primary key, text varchar(100));
create table review (id bigint primary key, customer bigint);
