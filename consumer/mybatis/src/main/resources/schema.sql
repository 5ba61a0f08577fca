create table parcel (id bigint primary key, replaces bigint, item varchar(40));
create table if not exists waybill (number varchar(20) not null, depot varchar(20) not null, unique (depot, number));
