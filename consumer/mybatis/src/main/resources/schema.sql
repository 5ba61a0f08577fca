create table parcel (id bigint primary key, replaces bigint, item varchar(40));
